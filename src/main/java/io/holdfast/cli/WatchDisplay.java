package io.holdfast.cli;

import io.holdfast.app.WatchSession;
import io.holdfast.judge.Verdict;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.Terminal;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/**
 * What a watch prints on standard error while it runs: a line for each event. On a terminal that no
 * command shares, the progress is one line that is drawn again and again.
 */
final class WatchDisplay implements WatchSession.Display, AutoCloseable {
  private final Console console;
  private final Terminal terminal;
  private final boolean redraws;
  private String upgrade = "";
  private int drawn;

  WatchDisplay(Console console, boolean sharesTerminal) {
    this.console = console;
    this.terminal = console.errIsTerminal() ? console.screen() : Terminal.PLAIN;
    this.redraws = console.errIsTerminal() && !sharesTerminal;
  }

  @Override
  public synchronized void notice(String line) {
    draw("");
    console.error(line);
  }

  @Override
  public synchronized void violation(Verdict verdict, String line) {
    draw("");
    console.printToErr(
        "holdfast: "
            + terminal.styled(verdict == Verdict.FAIL ? "1;31" : "1;33", verdict.label())
            + " "
            + TextEscaper.line(console.shown(line))
            + System.lineSeparator());
  }

  @Override
  public synchronized void progress(String now, Duration elapsed, int violations) {
    if (redraws) {
      String line =
          "watched for "
              + Durations.format(Duration.ofSeconds(elapsed.toSeconds()))
              + ", "
              + Phrases.count(violations, "violation")
              + (now.isEmpty() ? "" : "; " + now);
      draw(TextEscaper.line(console.shown(line), terminal.width() - 1));
    } else if (!now.equals(upgrade)) {
      notice(now);
    }
    upgrade = now;
  }

  private void draw(String text) {
    if (drawn > 0 || !text.isEmpty()) {
      console.printToErr("\r" + StringUtils.rightPad(text, drawn) + (text.isEmpty() ? "\r" : ""));
    }
    drawn = text.length();
  }

  @Override
  public synchronized void close() {
    draw("");
  }
}
