package io.holdfast.cli;

import io.holdfast.judge.Outcome;

/** The exit codes. */
final class ExitCode {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int CANNOT_TELL = 3;
  static final int INTERNAL_ERROR = 4;

  private ExitCode() {}

  static int of(Outcome.Answer answer) {
    return switch (answer) {
      case PASS, WARN -> OK;
      case FAIL -> FAILED;
      case ERROR -> BAD_INPUT;
      case UNKNOWN -> CANNOT_TELL;
    };
  }
}
