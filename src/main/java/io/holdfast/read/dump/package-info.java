/**
 * Reads what is special to dumps: when they were gathered, which files are copies, which cluster a
 * file belongs to, and the git history of resource-watch. Start at {@link Clusters}.
 */
package io.holdfast.read.dump;
