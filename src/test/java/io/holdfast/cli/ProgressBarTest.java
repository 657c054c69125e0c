package io.holdfast.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final StringWriter err = new StringWriter();
  private long now;
  private final ProgressBar bar =
      new ProgressBar(new PrintWriter(err), () -> now, ProgressBar.Unit.BYTES);

  @Test
  void aShortReadShowsNothing() {
    now = Duration.ofMillis(999).toNanos();
    bar.reached(5, () -> 10);
    bar.finished();
    assertEquals("", err.toString());
  }

  @Test
  void aLongReadShowsABarAndWipesIt() {
    now = Duration.ofSeconds(1).toNanos();
    bar.reached(5_000_000, () -> 10_000_000);
    bar.finished();
    assertTrue(
        err.toString().matches("\rreading \\[#{15}-{15}] 50% of 10 MB\r +\r"), err.toString());
  }

  @Test
  void aPipeHasNoTotal() {
    now = Duration.ofSeconds(1).toNanos();
    bar.reached(5_000_000, () -> 0);
    assertEquals("\rreading 5 MB", err.toString());
  }
}
