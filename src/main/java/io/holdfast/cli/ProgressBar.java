package io.holdfast.cli;

import io.holdfast.source.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A progress bar on a terminal, shown after one second and erased at the end. */
final class ProgressBar implements Progress {
  private static final long INITIAL_DELAY = Duration.ofSeconds(1).toNanos();
  private static final long BETWEEN_DRAWS = Duration.ofMillis(100).toNanos();
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private final LongSupplier nanos;
  private long nextDraw;
  private long size = -1;
  private int drawn;

  private final Unit unit;

  /** What is counted. */
  enum Unit {
    BYTES("reading", 1_000_000, "MB"),
    DOWNLOAD("downloading", 1_000_000, "MB"),
    RUNS("judging", 1, "runs");

    private final String verb;
    private final long size;
    private final String noun;

    Unit(String verb, long size, String noun) {
      this.verb = verb;
      this.size = size;
      this.noun = noun;
    }
  }

  ProgressBar(PrintWriter err, LongSupplier nanos, Unit unit) {
    this.unit = unit;
    this.err = err;
    this.nanos = nanos;
    this.nextDraw = nanos.getAsLong() + INITIAL_DELAY;
  }

  @Override
  public void reached(long done, LongSupplier total) {
    long now = nanos.getAsLong();
    if (now - nextDraw < 0) {
      return;
    }
    nextDraw = now + BETWEEN_DRAWS;
    size = size < 0 ? total.getAsLong() : size;
    if (size == 0 || size < done) {
      draw(unit.verb + " " + done / unit.size + " " + unit.noun);
    } else {
      int filled = (int) (WIDTH * done / size);
      String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
      long units = (size + unit.size - 1) / unit.size;
      draw("%s [%s] %s%% of %s %s".formatted(unit.verb, bar, 100 * done / size, units, unit.noun));
    }
  }

  @Override
  public void finished() {
    if (drawn > 0) {
      draw("");
    }
  }

  private void draw(String text) {
    String padding = " ".repeat(Math.max(0, drawn - text.length()));
    err.print("\r" + text + padding + (text.isEmpty() ? "\r" : ""));
    err.flush();
    drawn = text.length();
  }
}
