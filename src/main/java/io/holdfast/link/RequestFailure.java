package io.holdfast.link;

import java.io.IOException;
import java.time.Duration;

/** A failed request, with a message for the user. */
final class RequestFailure extends IOException {
  private static final long serialVersionUID = 1;

  enum Reason {
    NOT_FOUND,
    /** The bucket requires a login. */
    PRIVATE,
    /** A retry may succeed. */
    RETRYABLE,
    /** A retry may succeed, but this attempt took a whole timeout. */
    TIMEOUT,
    PERMANENT
  }

  final Reason reason;
  final Duration retryAfter;

  RequestFailure(Reason reason, String message) {
    this(reason, message, Duration.ZERO);
  }

  RequestFailure(Reason reason, String message, Duration retryAfter) {
    super(message);
    this.reason = reason;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed in another bucket. */
  boolean isBucketSpecific() {
    return reason == Reason.NOT_FOUND || reason == Reason.PRIVATE;
  }
}
