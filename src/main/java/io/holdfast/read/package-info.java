/**
 * Turns the files that the user names into one {@code ClusterEvidence}, which also accounts for all
 * that was not used. Start at {@link InputReader}; {@link FileParser} lists the formats.
 */
package io.holdfast.read;
