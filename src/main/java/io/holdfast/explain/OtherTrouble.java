package io.holdfast.explain;

import io.holdfast.recording.Recording;
import io.holdfast.recording.Trouble;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What alerts, nodes, backends, static pods and containers showed: at the moment that is explained,
 * and earlier in the upgrade.
 */
public record OtherTrouble(List<Trouble> now, List<Trouble> earlier) {
  public static OtherTrouble of(Explanation explanation) {
    Recording recording = explanation.recording();
    Set<Subject> named =
        explanation.causes().stream()
            .flatMap(cause -> cause.chain().stream())
            .map(Explanation.Symptom::subject)
            .collect(Collectors.toCollection(HashSet::new));
    List<Trouble> now =
        Trouble.during(recording, Span.tick(explanation.at())).stream()
            .filter(one -> isUnexpected(one, recording) && named.add(one.subject()))
            .toList();
    Upgrade upgrade = explanation.upgrade();
    Span before =
        upgrade == null ? new Span(0, 0) : upgrade.span().intersect(Span.before(explanation.at()));
    return new OtherTrouble(
        now,
        before.isEmpty()
            ? List.of()
            : Trouble.during(recording, before).stream()
                .filter(one -> isUnexpected(one, recording) && named.add(one.subject()))
                .sorted(Comparator.comparingLong(one -> one.segment().span().from()))
                .toList());
  }

  /** Every node is unready while it reboots for its update. */
  private static boolean isUnexpected(Trouble trouble, Recording recording) {
    return recording
            .signal(trouble.subject(), Names.UPDATE)
            .is(Names.NONE)
            .not()
            .at(trouble.segment().span().from())
        < Truth.SURE;
  }
}
