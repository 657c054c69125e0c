package io.holdfast.fleet;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The runs that failed for one cause, in the order of their names. */
public record FailedRuns(String cause, List<Map.Entry<String, String>> advice, List<RunRow> runs) {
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
                new FailedRuns(group.getKey(), sharedAdvice(group.getValue()), group.getValue()))
        .sorted(Comparator.comparingInt(group -> -group.runs().size()))
        .toList();
  }

  /** Leaves out what differs between the runs, such as a command that names a node. */
  private static List<Map.Entry<String, String>> sharedAdvice(List<RunRow> runs) {
    return runs.get(0).cause().advice().stream()
        .filter(line -> runs.stream().allMatch(run -> run.cause().advice().contains(line)))
        .toList();
  }
}
