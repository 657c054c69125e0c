package io.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.Unused;
import io.holdfast.recording.Recording;
import io.holdfast.report.prose.Terminal;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.text.AccountingText;
import io.holdfast.source.IoMessages;
import io.holdfast.source.Progress;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The streams of one run.
 *
 * @param screen what standard output can show
 * @param watched whether standard error is a terminal
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintWriter err,
    Terminal screen,
    boolean watched,
    Map<String, String> environment) {
  /** One with nothing to read, and nobody to write to. */
  static Console silent() {
    return new Console(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        new PrintWriter(Writer.nullWriter()),
        Terminal.PLAIN,
        false,
        Map.of());
  }

  Progress progress(ProgressBar.Unit unit) {
    return watched ? new ProgressBar(err, System::nanoTime, unit) : Progress.SILENT;
  }

  void error(String problem) {
    err.println("holdfast: " + TextEscaper.line(problem));
    err.flush();
  }

  /**
   * Colour needs a terminal that has it, and a user who has not set NO_COLOR. Block characters need
   * one in UTF-8.
   *
   * @param columns the terminal's width, or 0. COLUMNS overrides it
   */
  static Terminal screen(boolean terminal, int columns, Map<String, String> environment) {
    boolean able = terminal && !"dumb".equals(environment.get("TERM"));
    // The launcher runs Java in a UTF-8 locale, for the sake of file names, and passes the user's
    // own on.
    String locale =
        Stream.of("HOLDFAST_LOCALE", "LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("");
    String asked = environment.getOrDefault("COLUMNS", "");
    return new Terminal(
        able && !environment.containsKey("NO_COLOR"),
        able && locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8"),
        asked.matches("[1-9]\\d{0,5}")
            ? Integer.parseInt(asked)
            : columns > 0 ? columns : Terminal.PLAIN.width());
  }

  /** Writes some text. */
  interface Text {
    void write(Writer out) throws IOException;
  }

  /** Writes to standard output, and returns false if that failed. */
  boolean print(Text text) {
    try {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
      text.write(writer);
      writer.flush();
      return true;
    } catch (IOException e) {
      // A reader that has seen enough, such as head, changes no verdict.
      boolean readerLeft = IoMessages.of(e).toLowerCase(Locale.ROOT).contains("pipe");
      if (!readerLeft) {
        error("cannot write to standard output: " + IoMessages.of(e));
      }
      return readerLeft;
    }
  }

  /** Tells of each damaged input. */
  void damage(Recording recording) {
    recording
        .accounting()
        .with(Unused.Reason.DAMAGED)
        .forEach(part -> error(part.warning().toString()));
  }

  /** Lists what became of each input: under a text report, and else on standard error. */
  void inputs(Recording recording, boolean underText) {
    StringWriter text = new StringWriter();
    try {
      AccountingText.write(recording.accounting(), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (underText) {
      print(writer -> writer.write(text.toString()));
    } else {
      err.print(text);
      err.flush();
    }
  }
}
