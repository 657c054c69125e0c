package io.holdfast.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.report.ReportFormat;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.source.IoMessages;
import io.holdfast.source.PathNames;
import io.holdfast.timeline.BadInputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;

/** A file to write a report to: validated before the work starts, and written atomically. */
public record ReportFile<R>(Path path, ReportFormat<R> format) {
  /**
   * Chooses the format by the file's extension.
   *
   * @param inputs the files that the run reads, none of which may be overwritten
   */
  public static <R> ReportFile<R> of(
      Path path, List<ReportFormat<R>> formats, List<String> inputs) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    ReportFormat<R> format =
        formats.stream().filter(f -> name.endsWith("." + f.extension())).findFirst().orElse(null);
    if (format == null) {
      List<String> extensions = formats.stream().map(f -> "." + f.extension()).toList();
      throw cannotWrite(path, "its name must end in one of " + String.join(", ", extensions));
    }
    Path folder = path.toAbsolutePath().getParent();
    if (Files.isDirectory(path)) {
      throw cannotWrite(path, "it is a folder");
    }
    if (folder == null || !Files.isDirectory(folder)) {
      throw cannotWrite(path, "its folder does not exist");
    }
    if (!Files.isWritable(folder)) {
      throw cannotWrite(path, "permission denied");
    }
    ReportFile<R> file = new ReportFile<>(path, format);
    file.requireNotAmong(inputs);
    return file;
  }

  /** Throws {@link BadInputException} if this file is one of the inputs. */
  public void requireNotAmong(List<String> inputs) {
    if (Files.exists(path) && inputs.stream().anyMatch(this::isSameFile)) {
      throw cannotWrite(path, "it is an input");
    }
  }

  /** Throws {@link BadInputException} if it cannot be written. */
  public void write(R report, ReportOptions options) {
    try {
      Path target = Files.exists(path) ? path.toRealPath() : path;
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        writeTo(target, report, options);
        return;
      }
      Path partial =
          target.resolveSibling(
              "." + target.getFileName() + "." + ProcessHandle.current().pid() + ".part");
      // A signal ends the process without running the finally block.
      partial.toFile().deleteOnExit();
      try {
        writeTo(partial, report, options);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw cannotWrite(path, IoMessages.of(e));
    }
  }

  private void writeTo(Path file, R report, ReportOptions options) throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
      format.writer().write(report, options.plain(), out);
    }
  }

  private boolean isSameFile(String input) {
    try {
      return Files.isSameFile(path, PathNames.of(input));
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  private static BadInputException cannotWrite(Path path, String cause) {
    return new BadInputException(path + ": cannot write the report: " + cause);
  }
}
