package io.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.Unused;
import io.holdfast.recording.Recording;
import io.holdfast.redact.Redactor;
import io.holdfast.report.prose.CiCommandEscaper;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The streams of one run.
 *
 * @param screen what standard output can show
 * @param errIsTerminal whether standard error is a terminal
 * @param redactor null unless {@code --redact} was given
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintWriter err,
    Terminal screen,
    boolean errIsTerminal,
    Map<String, String> environment,
    @Nullable Redactor redactor) {
  public Console(
      InputStream in,
      OutputStream out,
      PrintWriter err,
      Terminal screen,
      boolean errIsTerminal,
      Map<String, String> environment) {
    this(in, out, err, screen, errIsTerminal, environment, null);
  }

  /** The same streams, for a run with {@code --redact}. */
  Console redacting() {
    return new Console(in, out, err, screen, errIsTerminal, environment, new Redactor());
  }

  /** A report or a text as it may be shown. */
  <T> T shown(T report) {
    return redactor == null ? report : redactor.redact(report);
  }

  /** A console with empty input that discards all output. */
  static Console silent() {
    return new Console(
        InputStream.nullInputStream(),
        OutputStream.nullOutputStream(),
        new PrintWriter(Writer.nullWriter()),
        Terminal.PLAIN,
        false,
        Map.of());
  }

  /** The same streams, for work that must draw no progress bar. */
  Console withoutProgress() {
    return new Console(in, out, err, screen, false, environment, redactor);
  }

  Progress progress(ProgressBar.Unit unit) {
    return errIsTerminal ? new ProgressBar(err, System::nanoTime, unit) : Progress.SILENT;
  }

  void error(String problem) {
    printToErr("holdfast: " + TextEscaper.line(shown(problem)) + System.lineSeparator());
  }

  /** Writes to standard error. Text from a recording must take this way. */
  void printToErr(String text) {
    err.print(CiCommandEscaper.escape(text));
    err.flush();
  }

  /**
   * Colour needs a terminal that has it, and a user who has not set NO_COLOR. Block characters need
   * one in UTF-8.
   *
   * @param columns the terminal's width, or 0. COLUMNS overrides it
   */
  static Terminal screen(boolean terminal, int columns, Map<String, String> environment) {
    boolean capable = terminal && !"dumb".equals(environment.get("TERM"));
    // The launcher forces a UTF-8 locale for file names, and saves the user's in HOLDFAST_LOCALE.
    String locale =
        Stream.of("HOLDFAST_LOCALE", "LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("");
    String asked = environment.getOrDefault("COLUMNS", "");
    return new Terminal(
        capable && !environment.containsKey("NO_COLOR"),
        capable && locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8"),
        asked.matches("[1-9]\\d{0,5}")
            ? Integer.parseInt(asked)
            : columns > 0 ? columns : Terminal.PLAIN.width());
  }

  boolean print(List<String> lines) {
    return print(writer -> writer.write(String.join("\n", lines) + "\n"));
  }

  /** Writes to standard output, and returns false if that failed. */
  boolean print(IOConsumer<Writer> text) {
    try {
      Writer writer =
          new BufferedWriter(new CiCommandEscaper(new OutputStreamWriter(out, UTF_8)), 1 << 16);
      text.accept(writer);
      writer.flush();
      return true;
    } catch (IOException e) {
      // A closed pipe, as after head, does not change the exit code.
      boolean pipeClosed = IoMessages.of(e).toLowerCase(Locale.ROOT).contains("pipe");
      if (!pipeClosed) {
        error("cannot write to standard output: " + IoMessages.of(e));
      }
      return pipeClosed;
    }
  }

  /** Prints an error for each damaged input. */
  void printDamage(Recording recording) {
    recording
        .accounting()
        .with(Unused.Reason.DAMAGED)
        .forEach(part -> error(part.warning().toString()));
  }

  /** Lists how each input was used: after a text report, or else on standard error. */
  void printInputs(Recording recording, boolean underText) {
    StringWriter text = new StringWriter();
    try {
      AccountingText.write(shown(recording.accounting()), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (underText) {
      print(writer -> writer.write(text.toString()));
    } else {
      printToErr(text.toString());
    }
  }
}
