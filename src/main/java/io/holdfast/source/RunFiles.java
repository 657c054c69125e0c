package io.holdfast.source;

import static java.util.stream.Collectors.groupingBy;

import io.holdfast.knowledge.CiKnowledge;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses the few of a CI run's thousands of files that are worth downloading. Their names are in
 * {@code invariants/knowledge/ci.yaml}.
 */
final class RunFiles {
  private final CiKnowledge.Downloads wanted = CiKnowledge.builtIn().downloads();
  private final Map<String, Pattern> compiled = new HashMap<>();
  private final Set<String> tried = new HashSet<>();
  private final Collection<String> names;
  private final Predicate<String> reader;

  /** {@code reader} reads a file, and returns whether it covers a whole monitor run. */
  RunFiles(Collection<String> names, Predicate<String> reader) {
    this.names = names;
    this.reader = reader;
  }

  void readEvidence() {
    if (!readIntervals()) {
      read(names, wanted.monitorText());
      for (String regex :
          concat(Stream.of(wanted.testLogs(), wanted.charts(), wanted.stepLogs()))) {
        if (read(names, regex) > 0) {
          break;
        }
      }
      read(names, wanted.largeObjects());
    }
    concat(Stream.of(wanted.summaries(), wanted.objects())).forEach(regex -> read(names, regex));
  }

  /** Reads what the job says of itself. The results of its tests are needed only if it failed. */
  void readJobReport(BooleanSupplier stepFailed) {
    wanted.jobResults().forEach(regex -> read(names, regex));
    if (stepFailed.getAsBoolean()) {
      read(names, wanted.testResults());
    }
  }

  /** Returns whether the run has a must-gather. */
  boolean readMustGather() {
    read(names, wanted.mustGather());
    return !matching(names, wanted.mustGather()).isEmpty();
  }

  /** Returns whether there are monitor runs, and each has a complete interval file. */
  private boolean readIntervals() {
    List<String> oncePerRun =
        concat(
            Stream.of(
                wanted.intervals(),
                wanted.charts(),
                wanted.summaries(),
                List.of(wanted.monitorText())));
    Map<String, List<String>> byFolder =
        new TreeMap<>(names.stream().collect(groupingBy(name -> Entry.named(name).folder())));
    boolean anyRun = false;
    boolean allComplete = true;
    for (List<String> folder : byFolder.values()) {
      // Each monitor run writes one file of each type, so the commonest type counts the runs.
      int runs =
          oncePerRun.stream().mapToInt(regex -> matching(folder, regex).size()).max().orElse(0);
      int complete = 0;
      for (String regex : wanted.intervals()) {
        complete += complete < runs ? read(folder, regex) : 0;
      }
      anyRun |= runs > 0;
      allComplete &= complete >= runs;
    }
    return anyRun && allComplete;
  }

  /** Reads the matching files that are still unread. Returns how many cover a monitor run. */
  private int read(Collection<String> files, String regex) {
    int complete = 0;
    for (String file : matching(files, regex)) {
      complete += tried.add(file) && reader.test(file) ? 1 : 0;
    }
    return complete;
  }

  private List<String> matching(Collection<String> files, String regex) {
    Pattern pattern =
        compiled.computeIfAbsent(regex, key -> Pattern.compile("(.*/)?(" + key + ")(\\.gz)?"));
    return files.stream().filter(pattern.asMatchPredicate()).toList();
  }

  private static List<String> concat(Stream<List<String>> lists) {
    return lists.flatMap(List::stream).toList();
  }
}
