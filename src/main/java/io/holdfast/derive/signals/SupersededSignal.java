package io.holdfast.derive.signals;

import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.recording.History;
import io.holdfast.recording.OlmObject;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The signal {@code superseded}: whether an InstallPlan, or a Job's failed pod, is past, as things
 * stand at the capture.
 */
final class SupersededSignal extends DerivationStep {
  private static final String JOB = "job";

  SupersededSignal() {
    super(Set.of(), Set.of(Names.SUPERSEDED));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    return Stream.concat(ofPlans(soFar), ofPods(soFar));
  }

  /** A Job keeps the pods of its failed tries. */
  private static Stream<Addition> ofPods(Derivation soFar) {
    Set<List<String>> completed =
        Stream.concat(
                soFar
                    .histories(Kind.JOB)
                    .filter(job -> last(job, "Complete").equals(Names.TRUE))
                    .map(job -> List.of(job.subject().namespace(), job.subject().name())),
                soFar
                    .histories(Kind.POD)
                    .filter(
                        pod ->
                            last(pod, Names.PHASE).equals(Names.SUCCEEDED)
                                && !last(pod, JOB).isEmpty())
                    .map(SupersededSignal::jobOf))
            .collect(Collectors.toSet());
    return soFar
        .histories(Kind.POD)
        .filter(pod -> completed.contains(jobOf(pod)))
        .flatMap(
            pod ->
                pod.signal(Names.PHASE).last().filter(phase -> phase.is(Names.FAILED)).stream()
                    .map(
                        failed ->
                            Addition.signal(
                                pod.subject(),
                                Names.SUPERSEDED,
                                constant(
                                    Span.before(soFar.context().end()),
                                    State.of(Names.TRUE),
                                    Basis.OBSERVED,
                                    failed.source()))));
  }

  private static List<String> jobOf(History pod) {
    return List.of(pod.subject().namespace(), last(pod, JOB));
  }

  private static String last(History history, String signal) {
    return history
        .signal(signal)
        .last()
        .map(Segment::value)
        .filter(value -> !value.equals(Names.ABSENT))
        .orElse("");
  }

  private static Stream<Addition> ofPlans(Derivation soFar) {
    long end = soFar.context().end();
    Map<String, List<OlmObject>> byNamespace =
        Stream.concat(soFar.histories(Kind.INSTALL_PLAN), soFar.histories(Kind.SUBSCRIPTION))
            .filter(one -> one.exists().at(end - 1) > 0)
            .map(OlmObject::new)
            .collect(Collectors.groupingBy(one -> one.subject().namespace()));
    return soFar
        .histories(Kind.INSTALL_PLAN)
        .map(OlmObject::new)
        .map(
            plan -> {
              boolean past =
                  byNamespace.getOrDefault(plan.subject().namespace(), List.of()).stream()
                      .filter(plan::mayBeOfSameOperator)
                      .anyMatch(
                          other ->
                              other.subject().is(Kind.SUBSCRIPTION)
                                  ? hasMovedOn(other, plan)
                                  : other.created() > plan.created());
              return Addition.signal(
                  plan.subject(),
                  Names.SUPERSEDED,
                  constant(
                      Span.before(end),
                      State.of(past ? Names.TRUE : Names.FALSE),
                      Basis.OBSERVED,
                      plan.source()));
            });
  }

  /** It refers to another plan, or has installed the newest version. */
  private static boolean hasMovedOn(OlmObject subscription, OlmObject plan) {
    String current = subscription.field(OlmObject.INSTALL_PLAN);
    if (!current.isEmpty() && !current.equals(plan.subject().name())) {
      return true;
    }
    String installed = subscription.field(OlmObject.INSTALLED_CSV);
    boolean atLatest =
        !installed.isEmpty()
            && (plan.csvs().contains(installed)
                || (current.isEmpty() && subscription.field(Names.STATE).equals("AtLatestKnown")));
    return atLatest && !subscription.field("InstallPlanFailed").equals(Names.TRUE);
  }
}
