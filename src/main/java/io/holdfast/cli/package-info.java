/**
 * Turns the command line into calls of {@code app}, and their results into output and an exit code.
 * No other package uses the process's streams or environment. Start at {@link Main}.
 */
package io.holdfast.cli;
