package io.holdfast.fleet;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The runs that failed for one cause, in the order of their names.
 *
 * @param shared the lines of the cause that are the same in all of them
 */
public record FailedRuns(String cause, List<Map.Entry<String, String>> shared, List<RunRow> runs) {
  /** Groups the failed runs, with the commonest cause first. */
  public static List<FailedRuns> byCause(Summary summary) {
    Map<String, List<RunRow>> groups =
        summary.runs().stream()
            .filter(RunRow::hasFailed)
            .collect(
                Collectors.groupingBy(
                    run -> run.cause().title(), TreeMap::new, Collectors.toList()));
    return groups.entrySet().stream()
        .map(
            group ->
                new FailedRuns(group.getKey(), sharedLines(group.getValue()), group.getValue()))
        .sorted(Comparator.comparingInt(group -> -group.runs().size()))
        .toList();
  }

  private static List<Map.Entry<String, String>> sharedLines(List<RunRow> runs) {
    return runs.get(0).cause().lines().stream()
        .filter(line -> runs.stream().allMatch(run -> run.cause().lines().contains(line)))
        .toList();
  }
}
