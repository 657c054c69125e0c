package io.holdfast.app;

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
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the runs behind a fleet's arguments. */
final class RunFinder {
  /** A folder that holds one of these is one job or one dump. */
  private static final Pattern OF_ONE_RUN =
      Pattern.compile(
          "artifacts|(prowjob|started|finished)\\.json|build-log\\.txt(\\.gz)?|timestamp|cluster-scoped-resources|namespaces|config|clusteroperators\\.json|cluster-data_.*");

  private static final Pattern OF_A_PHASE =
      Pattern.compile("(e2e-events|events_used_for_junits|e2e-timelines_\\w+)_\\d{8}-\\d{6}\\..*");

  /** What has such a name is seldom a run, and counts as one only if it holds evidence. */
  private static final Pattern SELDOM_RUN =
      Pattern.compile("\\..*|LICENSE.*|README.*|(?i:notes?)\\..*|.*\\.(md|tsv)");

  private static final int MOST_PHASES = 4;
  private static final int LONGEST_PATH = 4096;

  private final Set<String> runs = new TreeSet<>();
  private final @Nullable Path skipped;

  private final Expander jobs;
  private final Predicate<String> holdsEvidence;

  /** Gives the runs that a link stands for. */
  interface Expander {
    List<String> runs(String link) throws IOException;
  }

  private RunFinder(@Nullable Path skipped, Predicate<String> holdsEvidence, Expander jobs) {
    this.holdsEvidence = holdsEvidence;
    this.jobs = jobs;
    this.skipped = skipped == null ? null : skipped.toAbsolutePath().normalize();
  }

  /** The one spelling of a run's link. */
  static String oneRun(String text) {
    Link link = Link.parse(text);
    if (link.id() == null) {
      throw new BadInputException(
          text + ": this is a job; say how many of its runs to judge, as in --last 20");
    }
    return link.toString();
  }

  /** The runs' paths and links, sorted. {@code skipped} is where results are being saved. */
  static List<String> find(
      List<String> arguments,
      InputStream standardInput,
      @Nullable Path skipped,
      Predicate<String> holdsEvidence,
      Expander jobs) {
    RunFinder finder = new RunFinder(skipped, holdsEvidence, jobs);
    for (String argument : arguments) {
      try {
        if (Remote.isLink(argument)) {
          finder.runs.addAll(jobs.runs(argument));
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

  /** A file whose first line is a link, or the path of something. */
  private static boolean isList(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !file.toString().matches("(?s).*\\.(txt|list|lst)")) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Content.of(in, file.toString())
          .head()
          .lines()
          .filter(RunFinder::namesRun)
          .findFirst()
          .filter(
              line ->
                  line.length() < LONGEST_PATH
                      && (Remote.isLink(line.strip())
                          || new File(line.strip()).exists()
                          || new File(file.toAbsolutePath().toFile().getParent(), line.strip())
                              .exists()))
          .isPresent();
    }
  }

  private static boolean namesRun(String line) {
    return !line.isBlank() && !line.startsWith("#");
  }

  private void list(Content content, Path beside) throws IOException {
    Lines lines = content.lines();
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (Remote.isLink(line.strip())) {
        runs.addAll(jobs.runs(line.strip()));
      } else if (namesRun(line)) {
        add(
            Files.exists(beside.resolve(line.strip()))
                ? beside.resolve(line.strip())
                : Path.of(line.strip()),
            false);
      }
    }
  }

  private void add(Path path, boolean named) {
    List<Path> children = children(path);
    List<String> names = children.stream().map(child -> child.getFileName().toString()).toList();
    long phases =
        names.stream()
            .filter(OF_A_PHASE.asMatchPredicate())
            .map(name -> name.replaceFirst(".*_(\\d{8}-\\d{6})\\..*", "$1"))
            .distinct()
            .count();
    boolean marked =
        names.stream().anyMatch(OF_ONE_RUN.asMatchPredicate())
            || (phases > 0 && phases <= MOST_PHASES);
    boolean ofFiles =
        children.stream().noneMatch(Files::isDirectory)
            && names.stream().noneMatch(SavedRuns::isOne);
    if (children.isEmpty()
        || marked
        || (ofFiles && (!named || names.stream().allMatch(name -> name.matches(".*\\.ya?ml"))))) {
      runs.add(
          Objects.toString(path.normalize().toString().isEmpty() ? "." : path.normalize())
              .replace(File.separatorChar, '/'));
    } else {
      children.stream()
          .filter(child -> !child.toAbsolutePath().normalize().equals(skipped))
          .forEach(child -> add(child, false));
    }
  }

  /** None for a file. A folder that cannot be listed is a run, which then says what is wrong. */
  private List<Path> children(Path path) {
    try (Stream<Path> listing = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
      return listing
          .filter(
              child ->
                  !SELDOM_RUN.matcher(child.getFileName().toString()).matches()
                      || holdsEvidence.test(child.toString()))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
