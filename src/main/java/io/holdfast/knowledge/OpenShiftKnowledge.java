package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Facts about OpenShift itself. {@code invariants/knowledge/openshift.yaml} holds the data and
 * explains each field.
 */
public record OpenShiftKnowledge(
    Map<String, Operator> operators,
    Map<String, Map<String, String>> normal,
    List<String> conditions,
    Map<String, Subject> aliases,
    Map<String, Map<String, String>> factSpellings,
    Duration sameChangeWithin,
    Duration newFor,
    Duration longestGapInJob,
    Duration eventsLiveFor,
    Duration eventsLagUpTo,
    Duration sameCaptureWithin,
    Subject progressesOnlyInUpgrades,
    MessageHint singleNode,
    Nodes nodes,
    Pods pods,
    Olm csvs,
    WhatIfs whatIfs) {
  private static final class Loaded {
    static final OpenShiftKnowledge KNOWLEDGE =
        BuiltInData.read("openshift.yaml", OpenShiftKnowledge.class);
  }

  private static final class LoadedEvidence {
    static final EvidenceKnowledge KNOWLEDGE =
        BuiltInData.read("evidence.yaml", EvidenceKnowledge.class);
  }

  /** The knowledge in the jar. It is loaded once, on first use. */
  public static OpenShiftKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }

  public EvidenceKnowledge evidence() {
    return LoadedEvidence.KNOWLEDGE;
  }

  /** How the controllers behave that {@code replay} simulates. */
  public record WhatIfs(
      Duration degradedInertia,
      List<Inertia> longerInertias,
      List<String> unknownInertia,
      Duration recheckedEvery,
      String alertRules,
      Map<String, String> runLevels,
      Map<String, String> mirrors,
      List<String> cvoDegradedReasons,
      Pattern apiServiceDown,
      InvalidComponent invalidComponent) {}

  /** How a CSV reports a component that the API server rejects, without and with OLM's fix. */
  public record InvalidComponent(String reason, String messageContains, String noRetryReason) {}

  /** One row of {@code longerInertias}: an inertia of Available or Degraded in some operators. */
  public record Inertia(
      String of,
      List<String> operators,
      List<String> conditions,
      @Nullable String since,
      @Nullable String from,
      @Nullable String notOn,
      boolean unsure,
      Duration inertia) {
    public Inertia {
      conditions = BuiltInData.orEmpty(conditions);
    }
  }

  /** Time limits for pods that start and terminate. */
  public record Pods(
      Duration startingFor, Duration leavingFor, Duration togetherWithin, List<String> oneShot) {}

  /** What OLM's events mean. */
  public record Olm(List<CsvEvent> events, int loopRepeats, int loopFailuresOnRecord) {}

  /** The phase that an event on a CSV implies, and the phases that can precede it. */
  public record CsvEvent(
      String reason, @Nullable String messageContains, String phase, List<String> from) {}

  /** How nodes are updated, and how that goes wrong. */
  public record Nodes(
      Subject operator,
      String controlPlanePool,
      List<String> singleNodeRoles,
      List<String> errorStates,
      Duration rebootTakesUpTo,
      Map<String, String> stepLabels,
      List<String> missedBy) {}

  /** One operator of the release payload. */
  public record Operator(
      String component,
      @Nullable String since,
      boolean rewritesTransitionTimes,
      List<String> pods) {
    public Operator {
      pods = BuiltInData.orEmpty(pods);
    }
  }

  /** A condition's message that reveals a fact about the cluster. */
  public record MessageHint(Subject subject, String condition, String messageContains) {}

  public @Nullable String normal(Subject subject, String signal) {
    return normal.getOrDefault(subject.kind().apiName(), Map.of()).get(signal);
  }

  public Optional<Operator> operator(Subject subject) {
    return Optional.ofNullable(subject.isOperator() ? operators.get(subject.name()) : null);
  }

  /** Normalizes a fact's value to the spelling that rules use. */
  public String normalizeFact(String key, String value) {
    return factSpellings
        .getOrDefault(key, Map.of())
        .getOrDefault(value.toLowerCase(Locale.ROOT), value);
  }
}
