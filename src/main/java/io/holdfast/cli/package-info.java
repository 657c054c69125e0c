/** The commands, their options and the exit codes. Only this package touches {@code System}. */
package io.holdfast.cli;
