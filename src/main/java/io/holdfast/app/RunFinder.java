package io.holdfast.app;

import io.holdfast.knowledge.CiKnowledge;
import io.holdfast.link.Link;
import io.holdfast.source.Content;
import io.holdfast.source.IoMessages;
import io.holdfast.source.Lines;
import io.holdfast.source.PathNames;
import io.holdfast.source.Remote;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Expands a fleet's arguments (folders, lists and links) into runs. */
final class RunFinder {
  private static final CiKnowledge.RunFolders NAMES = CiKnowledge.builtIn().runFolders();
  private static final int MAX_PATH_LENGTH = 4096;

  private final Set<String> runs = new TreeSet<>();
  private final @Nullable Path skipped;

  private final IOFunction<String, List<String>> expandLink;
  private final Predicate<String> holdsEvidence;

  private RunFinder(
      @Nullable Path skipped,
      Predicate<String> holdsEvidence,
      IOFunction<String, List<String>> expandLink) {
    this.holdsEvidence = holdsEvidence;
    this.expandLink = expandLink;
    this.skipped = skipped == null ? null : skipped.toAbsolutePath().normalize();
  }

  /** The canonical form of a run's link. */
  static String oneRun(String text) {
    Link link = Link.parse(text);
    if (link.id() == null) {
      throw new BadInputException(
          text + ": this is a job; say how many of its runs to judge, as in --last 20");
    }
    return link.toString();
  }

  /**
   * Returns the runs' paths and links, sorted.
   *
   * @param skipped the folder in which results are saved
   * @param expandLink returns the runs that a link refers to
   */
  static List<String> find(
      List<String> arguments,
      InputStream standardInput,
      @Nullable Path skipped,
      Predicate<String> holdsEvidence,
      IOFunction<String, List<String>> expandLink) {
    RunFinder finder = new RunFinder(skipped, holdsEvidence, expandLink);
    for (String argument : arguments) {
      try {
        if (Remote.isLink(argument)) {
          finder.runs.addAll(expandLink.apply(argument));
          continue;
        }
        Path path = PathNames.of(argument.replaceFirst("^@", ""));
        if (argument.equals(Sources.STANDARD_INPUT)) {
          finder.list(Content.of(standardInput, argument), Path.of(""));
        } else if (argument.startsWith("@") || isList(path)) {
          try (InputStream in = Files.newInputStream(path)) {
            finder.list(Content.of(in, argument), path.resolveSibling(""));
          }
        } else {
          finder.add(path, true);
        }
      } catch (IOException e) {
        throw new BadInputException(argument + ": " + IoMessages.of(e));
      } catch (InvalidPathException e) {
        throw new BadInputException(argument + ": not a valid path: " + e.getReason());
      }
    }
    return List.copyOf(finder.runs);
  }

  /** Whether a file lists runs: its first line is a link or an existing path. */
  private static boolean isList(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !file.toString().matches("(?s).*\\.(txt|list|lst)")) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String first =
          Content.of(in, file.toString())
              .head()
              .lines()
              .filter(RunFinder::namesRun)
              .findFirst()
              .orElse("");
      String run = first.strip();
      return !first.isEmpty()
          && first.length() < MAX_PATH_LENGTH
          && (Remote.isLink(run)
              || new File(run).exists()
              || new File(file.toAbsolutePath().toFile().getParent(), run).exists());
    }
  }

  private static boolean namesRun(String line) {
    return !line.isBlank() && !line.startsWith("#");
  }

  private void list(Content content, Path listFolder) throws IOException {
    Lines lines = content.lines();
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (Remote.isLink(line.strip())) {
        runs.addAll(expandLink.apply(line.strip()));
      } else if (namesRun(line)) {
        Path relative = listFolder.resolve(line.strip());
        add(Files.exists(relative) ? relative : Path.of(line.strip()), false);
      }
    }
  }

  private void add(Path path, boolean named) {
    List<Path> children = children(path);
    List<String> names = children.stream().map(child -> child.getFileName().toString()).toList();
    long monitorRuns =
        names.stream()
            .filter(NAMES.intervalFile().asMatchPredicate())
            .map(name -> name.replaceFirst(".*_(\\d{8}-\\d{6})\\..*", "$1"))
            .distinct()
            .count();
    boolean marked =
        names.stream().anyMatch(NAMES.marker().asMatchPredicate())
            || (monitorRuns > 0 && monitorRuns <= NAMES.maxMonitorRuns());
    boolean onlyFiles =
        children.stream().noneMatch(Files::isDirectory)
            && names.stream().noneMatch(SavedRuns::isResultFile);
    if (children.isEmpty()
        || marked
        || (onlyFiles && (!named || names.stream().allMatch(name -> name.matches(".*\\.ya?ml"))))) {
      String normalized = path.normalize().toString().replace(File.separatorChar, '/');
      runs.add(normalized.isEmpty() ? "." : normalized);
    } else {
      children.stream()
          .filter(child -> !child.toAbsolutePath().normalize().equals(skipped))
          .forEach(child -> add(child, false));
    }
  }

  /** Empty for a file. An unreadable folder thus counts as a run, which reports the error. */
  private List<Path> children(Path path) {
    try (Stream<Path> listing = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
      return listing
          .filter(
              child ->
                  !NAMES.unlikelyRun().matcher(child.getFileName().toString()).matches()
                      || holdsEvidence.test(child.toString()))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
