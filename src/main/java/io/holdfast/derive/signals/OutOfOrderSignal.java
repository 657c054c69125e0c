package io.holdfast.derive.signals;

import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The signal {@code outOfOrder} of an operator: whether it has the new version while one of an
 * earlier run level lacks it.
 */
final class OutOfOrderSignal extends DerivationStep {
  /** The run level of an operator whose manifests name none. */
  private static final String DEFAULT_RUN_LEVEL = "50";

  OutOfOrderSignal() {
    super(Set.of(Names.UPDATED, Names.UPGRADE), Set.of(Names.OUT_OF_ORDER));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    if (soFar.upgrades().list().isEmpty()) {
      return Stream.empty();
    }
    OpenShiftKnowledge.WhatIfs known = soFar.context().knowledge().whatIfs();
    SortedMap<String, List<History>> byLevel =
        soFar
            .histories(Kind.CLUSTER_OPERATOR)
            .filter(operator -> operator.seen() && soFar.context().isInPayload(operator.subject()))
            .collect(
                Collectors.groupingBy(
                    operator ->
                        known
                            .runLevels()
                            .getOrDefault(operator.subject().name(), DEFAULT_RUN_LEVEL),
                    TreeMap::new,
                    Collectors.toList()));
    List<Addition> additions = new ArrayList<>();
    Signal behind = Signal.UNKNOWN;
    Truth allDone = Truth.constant(Truth.TRUE);
    Signal behindUnlisted = behind;
    Truth doneBeforeUnlisted = allDone;
    for (Map.Entry<String, List<History>> level : byLevel.entrySet()) {
      for (History operator : level.getValue()) {
        boolean listed = known.runLevels().containsKey(operator.subject().name());
        additions.add(
            Addition.signal(
                operator.subject(),
                Names.OUT_OF_ORDER,
                listed
                    ? of(operator, behind, allDone)
                    : of(operator, behindUnlisted, doneBeforeUnlisted)));
      }
      for (History operator : level.getValue()) {
        Signal updated = operator.signal(Names.UPDATED);
        State state =
            new State(
                Names.TRUE,
                operator.subject().name(),
                operator.subject().name()
                    + ", of run level "
                    + level.getKey()
                    + ", did not have the new version yet");
        behind =
            behind.orElse(
                new Signal(
                    updated.segments().stream()
                        .filter(one -> one.is(Names.FALSE))
                        .map(one -> new Segment(one.span(), state, one.basis(), one.source()))
                        .toList()));
        allDone = allDone.and(updated.is(Names.TRUE).or(operator.exists().not()));
      }
      if (level.getKey().compareTo(ClusterKnowledge.builtIn().earliestUnlistedRunLevel()) < 0) {
        behindUnlisted = behind;
        doneBeforeUnlisted = allDone;
      }
    }
    return additions.stream();
  }

  private static Signal of(History operator, Signal behind, Truth earlierDone) {
    Signal updated = operator.signal(Names.UPDATED);
    Optional<Segment> any = updated.last();
    if (any.isEmpty()) {
      return Signal.UNKNOWN;
    }
    // The violation points to the record of this operator's version.
    FileLocation source = any.get().source();
    List<Segment> early =
        behind.during(updated.is(Names.TRUE)).segments().stream()
            .map(
                one ->
                    new Segment(
                        one.span(), one.state(), one.basis().weaker(Basis.INFERRED), source))
            .toList();
    Signal inOrder =
        constant(Span.ALWAYS, new State(Names.FALSE, "", ""), Basis.INFERRED, source)
            .during(earlierDone.or(updated.is(Names.FALSE)));
    return new Signal(early).orElse(inOrder).merged();
  }
}
