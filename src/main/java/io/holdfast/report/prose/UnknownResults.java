package io.holdfast.report.prose;

import io.holdfast.judge.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The results that are unknown, in a few lines. */
final class UnknownResults {
  private UnknownResults() {}

  /**
   * One line for the rules that lack the same thing of the same subjects, and one for absent kinds.
   */
  static List<String> lines(List<Result> unknown) {
    Map<String, List<Result>> byRule =
        unknown.stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.rule().id(), LinkedHashMap::new, Collectors.toList()));
    List<Result> idle = unknown.stream().filter(result -> result.subject() == null).toList();
    Map<String, List<String>> byLack = new LinkedHashMap<>();
    byRule.forEach(
        (id, results) -> {
          if (idle.size() == 1 || results.get(0).subject() != null) {
            byLack.computeIfAbsent(lack(results), key -> new ArrayList<>()).add(id);
          }
        });
    List<String> lines = new ArrayList<>();
    byLack.forEach((lack, ids) -> lines.add(String.join(", ", ids) + lack));
    if (idle.size() > 1) {
      lines.add(
          idle.size()
              + " rules have no subject: no record of a "
              + idle.stream()
                  .map(result -> result.rule().cases().get(0).selector().kinds().get(0).apiName())
                  .distinct()
                  .collect(Collectors.joining(", ")));
    }
    return lines;
  }

  /** The commonest thing that one rule's results lack. */
  private static String lack(List<Result> results) {
    Map<String, Long> details =
        results.stream()
            .collect(Collectors.groupingBy(Result::detail, TreeMap::new, Collectors.counting()));
    String who = Phrases.subjects(results);
    return (who.isEmpty() ? "" : ", for " + who)
        + ": "
        + (details.size() > 1 ? "mostly " : "")
        + Collections.max(details.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
