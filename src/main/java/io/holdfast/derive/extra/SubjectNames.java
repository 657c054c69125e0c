package io.holdfast.derive.extra;

import io.holdfast.derive.coverage.OccurrenceTimes.Placed;
import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Sorts the occurrences of one kind by what they are about, and gives each group an id of its own.
 */
final class SubjectNames {
  private static final int LONGEST_PART = 63;

  private SubjectNames() {}

  /**
   * Occurrences are about one thing if they have the same subject and the same {@code identity}.
   */
  static SortedMap<Subject, List<Placed>> group(
      List<Placed> all,
      Function<Occurrence, Subject> subjectOf,
      Function<Occurrence, Map<String, String>> identity) {
    Map<Subject, Map<Map<String, String>, List<Placed>>> bySubject = new HashMap<>();
    for (Placed one : all) {
      bySubject
          .computeIfAbsent(subjectOf.apply(one.occurrence()), subject -> new LinkedHashMap<>())
          .computeIfAbsent(identity.apply(one.occurrence()), labels -> new ArrayList<>())
          .add(one);
    }
    SortedMap<Subject, List<Placed>> named = new TreeMap<>();
    new TreeMap<>(bySubject)
        .forEach(
            (subject, groups) -> {
              List<String> differing =
                  groups.keySet().stream()
                      .flatMap(labels -> labels.keySet().stream())
                      .distinct()
                      .sorted()
                      .filter(
                          key ->
                              groups.keySet().stream()
                                      .map(labels -> labels.getOrDefault(key, ""))
                                      .distinct()
                                      .count()
                                  > 1)
                      .toList();
              groups.forEach(
                  (labels, group) -> {
                    String name =
                        subject.name()
                            + differing.stream()
                                .flatMap(key -> Stream.ofNullable(labels.get(key)))
                                .filter(SubjectNames::isShortWord)
                                .limit(2)
                                .map(value -> ":" + value)
                                .collect(Collectors.joining());
                    Subject free = new Subject(subject.kind(), subject.namespace(), name);
                    for (int number = 2; named.containsKey(free); number++) {
                      free = new Subject(subject.kind(), subject.namespace(), name + ":" + number);
                    }
                    named.put(free, group);
                  });
            });
    return named;
  }

  /** Whether a label's value can be part of an id. */
  static boolean isShortWord(String value) {
    return !value.isEmpty()
        && value.length() <= LONGEST_PART
        && StringUtils.containsNone(value, " /\n\t");
  }
}
