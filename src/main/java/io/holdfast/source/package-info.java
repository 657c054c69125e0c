/**
 * Turns input arguments (files, folders, archives, links and standard input) into decompressed,
 * decoded text, within the size limits. Each file reaches a visitor as an {@link Entry} and its
 * {@link Content}. Start at {@link Sources}.
 */
package io.holdfast.source;
