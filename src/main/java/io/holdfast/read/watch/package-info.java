/**
 * Reads the file that {@code holdfast watch} saves, and returns its changes and its gaps as
 * observations. Start at {@link SavedWatchFormat}.
 */
package io.holdfast.read.watch;
