package io.holdfast.app;

import io.holdfast.redact.Redactor;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.Terminal;
import io.holdfast.source.IoMessages;
import io.holdfast.source.PathNames;
import io.holdfast.stored.RunResult;
import io.holdfast.stored.RunResultCodec;
import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A folder with one small result for each run. */
record SavedRuns(Path folder) {

  private static final ReportFormat<RunResult> FORMAT =
      new ReportFormat<>(
          "json", "json", (result, options, out) -> out.write(RunResultCodec.encode(result)));

  /** Creates the folder, or throws {@link BadInputException}. */
  static SavedRuns in(Path folder) {
    try {
      return new SavedRuns(Files.createDirectories(folder));
    } catch (IOException e) {
      throw new BadInputException(
          "--save " + folder + ": " + (Files.exists(folder) ? "not a folder" : IoMessages.of(e)));
    }
  }

  static boolean isResultFile(String name) {
    return name.endsWith(RunResultCodec.SUFFIX);
  }

  /** The saved result for the same files and settings, unless that result is an error. */
  Optional<RunResult> earlier(String name, String settings, String stamp, boolean redacted) {
    return Optional.of(file(name, redacted))
        .filter(Files::exists)
        .map(RunResultCodec::read)
        .filter(
            result ->
                (redacted || result.name().equals(name))
                    && result.settings().equals(settings)
                    && !stamp.isEmpty()
                    && result.stamp().equals(stamp)
                    && !result.verdict().equals("error"));
  }

  /** With a redactor, a run whose name changes gets a digest of it, which keeps the runs apart. */
  void save(RunResult result, @Nullable Redactor redactor) {
    RunResult saved = result;
    if (redactor != null) {
      String name = redactor.redact(result.name());
      saved =
          redactor.redact(
              result,
              Map.of(
                  result.name(),
                  name.equals(result.name()) ? name : name + "#" + digest(result.name())));
    }
    new ReportFile<>(file(result.name(), redactor != null), FORMAT)
        .write(saved, new ReportOptions(Terminal.PLAIN));
  }

  /** A digest of the names, sizes and times of a run's files; empty if they cannot be listed. */
  static String stamp(String run) {
    try {
      Path root = PathNames.of(run).toRealPath();
      try (Stream<Path> files = Files.walk(root)) {
        return digest(
            files
                .filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
                .sorted()
                .map(
                    file ->
                        root.relativize(file)
                            + " "
                            + file.toFile().length()
                            + " "
                            + file.toFile().lastModified())
                .collect(Collectors.joining("\n")));
      }
    } catch (IOException | UncheckedIOException e) {
      return "";
    }
  }

  static String digest(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 16);
  }

  private Path file(String name, boolean redacted) {
    String last =
        name.substring(Math.max(name.lastIndexOf('/') + 1, name.length() - 60))
            .replaceAll("[^\\w-]", "_");
    return folder.resolve(
        (redacted ? "redacted" : last) + "-" + digest(name) + RunResultCodec.SUFFIX);
  }
}
