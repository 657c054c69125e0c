package io.holdfast.link;

import java.io.IOException;
import java.time.Duration;

/** A request's failure, in words for the user. */
final class RequestFailure extends IOException {
  private static final long serialVersionUID = 1;

  /** What to make of it. */
  enum Sort {
    /** The bucket has no such thing. */
    ABSENT,
    /** The bucket wants a login. */
    PRIVATE,
    /** Another try may succeed. */
    PASSING,
    /** The same, but it took a whole time-out. */
    SILENT,
    FINAL
  }

  final Sort sort;

  /** How long the server asks to be left alone. */
  final Duration pause;

  RequestFailure(Sort sort, String message) {
    this(sort, message, Duration.ZERO);
  }

  RequestFailure(Sort sort, String message, Duration pause) {
    super(message);
    this.sort = sort;
    this.pause = pause;
  }

  /** Whether another bucket may have what was asked for. */
  boolean isOfBucket() {
    return sort == Sort.ABSENT || sort == Sort.PRIVATE;
  }
}
