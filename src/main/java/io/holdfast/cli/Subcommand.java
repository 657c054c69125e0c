package io.holdfast.cli;

/** A command that can run once picocli has set its options. */
interface Subcommand {
  /** Returns the exit code. */
  int run(Console console);
}
