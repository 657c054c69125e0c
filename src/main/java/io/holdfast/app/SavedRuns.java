package io.holdfast.app;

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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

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
  Optional<RunResult> earlier(String name, String settings, String stamp) {
    return Optional.of(file(name))
        .filter(Files::exists)
        .map(RunResultCodec::read)
        .filter(
            result ->
                result.name().equals(name)
                    && result.settings().equals(settings)
                    && !stamp.isEmpty()
                    && result.stamp().equals(stamp)
                    && !result.verdict().equals("error"));
  }

  void save(RunResult result) {
    new ReportFile<>(file(result.name()), FORMAT).write(result, new ReportOptions(Terminal.PLAIN));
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

  private Path file(String name) {
    String last =
        name.substring(Math.max(name.lastIndexOf('/') + 1, name.length() - 60))
            .replaceAll("[^\\w-]", "_");
    return folder.resolve(last + "-" + digest(name) + RunResultCodec.SUFFIX);
  }
}
