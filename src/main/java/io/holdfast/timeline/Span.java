package io.holdfast.timeline;

import java.time.Duration;
import java.time.Instant;

/** A half-open interval of {@link Ticks}. */
public record Span(long from, long to) {
  public static final Span ALWAYS = new Span(Ticks.BEGINNING, Ticks.FOREVER);

  /** The span that includes all records at both times and between them. */
  public static Span closed(Instant first, Instant last) {
    return new Span(Ticks.of(first), Ticks.lastOf(last) + 1);
  }

  /** All time before a tick. */
  public static Span before(long tick) {
    return new Span(Ticks.BEGINNING, tick);
  }

  public static Span tick(long at) {
    return new Span(at, at + 1);
  }

  public boolean isEmpty() {
    return to <= from;
  }

  public boolean contains(long tick) {
    return from <= tick && tick < to;
  }

  public boolean overlaps(Span other) {
    return !intersect(other).isEmpty();
  }

  public Span intersect(Span other) {
    return new Span(Math.max(from, other.from), Math.min(to, other.to));
  }

  public Span hull(Span other) {
    return new Span(Math.min(from, other.from), Math.max(to, other.to));
  }

  /** The length, rounded to whole milliseconds. */
  public Duration length() {
    return isEmpty() ? Duration.ZERO : Duration.between(Ticks.instant(from), Ticks.instant(to));
  }

  public boolean longerThan(Duration limit) {
    return length().compareTo(limit) > 0;
  }
}
