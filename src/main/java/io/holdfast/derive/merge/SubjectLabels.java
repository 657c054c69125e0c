package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Labels;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives a subject every set of labels that it had, whichever file shows it, so that rules can
 * select it.
 */
final class SubjectLabels {
  private final DerivationContext context;

  SubjectLabels(DerivationContext context) {
    this.context = context;
  }

  Map<String, String> addTo(Map<String, String> atCapture, Subject subject) {
    List<Map<String, String>> records =
        context.snapshots().of(subject).stream()
            .map(placed -> placed.snapshot().details())
            .toList();
    Map<String, String> details = new TreeMap<>(atCapture);
    List<String> labels =
        records.stream().flatMap(one -> Stream.ofNullable(one.get(Labels.DETAIL))).toList();
    if (!labels.isEmpty()) {
      details.put(Labels.DETAIL, Labels.joined(labels.stream()));
    }
    String roles =
        records.stream()
            .flatMap(
                one -> Stream.of(StringUtils.split(one.getOrDefault(DetailKeys.ROLES, ""), ',')))
            .distinct()
            .sorted()
            .collect(Collectors.joining(","));
    if (!roles.isEmpty()) {
      details.putIfAbsent(DetailKeys.ROLES, roles);
    }
    return details;
  }
}
