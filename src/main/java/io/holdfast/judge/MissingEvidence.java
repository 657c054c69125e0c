package io.holdfast.judge;

import io.holdfast.recording.Facts;
import io.holdfast.recording.Upgrade;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Says what evidence is missing where a rule cannot be decided, and which file would have it. */
record MissingEvidence(CaseContext frame) {
  private static final String INTERVALS = "e2e-events_*.json";
  private static final String CLUSTER_VERSION = "oc get clusterversion -o yaml";

  /** What is not known, or known for only part of the time, and where to find it. */
  private record Gap(String what, String where, boolean partly) {
    Gap(String what, String where) {
      this(what, where, false);
    }
  }

  /** {@code doubt} is true where the answer is open. */
  String describe(Truth doubt) {
    Rule.Case ruleCase = frame.ruleCase();
    Set<Gap> gaps = new LinkedHashSet<>();
    if (ruleCase.scope() != null) {
      collect(ruleCase.scope(), doubt.and(frame.scope().atLeast(Truth.POSSIBLE)), gaps);
    }
    collect(frame.expr(), doubt, gaps);
    if (gaps.isEmpty()) {
      boolean stillOpen =
          ruleCase.form() instanceof Form.Eventually
              && frame.horizon().uncertain().and(doubt).max() < 0;
      gaps.add(stillOpen ? new Gap("how it ends", "a later recording") : window(Names.UPGRADE));
    }
    List<String> what = gaps.stream().map(Gap::what).distinct().toList();
    List<String> where = gaps.stream().map(Gap::where).distinct().toList();
    // A file of a later release, say, has all that the plain one has.
    List<String> needed =
        where.stream()
            .filter(one -> where.stream().noneMatch(other -> other.startsWith(one + " ")))
            .toList();
    boolean partly = gaps.stream().anyMatch(Gap::partly);
    return "no "
        + (partly ? "full " : "")
        + "record of "
        + String.join(", or of ", what)
        + " (needs "
        + String.join("; ", needed)
        + ")";
  }

  /** Descends only into the parts whose being unknown leaves the whole unknown. */
  private void collect(Expr expr, Truth when, Set<Gap> gaps) {
    Truth open = when.and(frame.evaluator().truth(expr).uncertain());
    if (open.max() < Truth.SURE) {
      return;
    }
    if (expr instanceof Expr.OfSignal test) {
      gaps.add(signal(test));
    } else if (expr instanceof Expr.OfFact test) {
      gaps.add(fact(test.key()));
    } else if (expr instanceof Expr.InWindow window) {
      gaps.add(window(window.name()));
    } else {
      expr.children()
          .forEach(
              part ->
                  collect(
                      part,
                      expr instanceof Expr.Latch ? Truth.during(frame.recorded()) : open,
                      gaps));
    }
  }

  private Gap signal(Expr.OfSignal test) {
    Subject own = frame.evaluator().history().subject();
    Subject subject = Objects.requireNonNullElse(test.subject(), own);
    Signal signal = frame.evaluator().signal(test);
    if (test.signal().startsWith(Names.MONITOR)) {
      return new Gap("a monitor's whole run", INTERVALS + ", or build-log.txt");
    }
    return switch (test.signal()) {
      case Names.FINISHES ->
          frame.recording().upgrades().stream()
                  .anyMatch(upgrade -> upgrade.result() == Upgrade.Result.RUNNING)
              ? new Gap("the upgrade's end: it is still running", "a later recording")
              : new Gap("how the upgrade ended", CLUSTER_VERSION);
      case Names.CVO -> new Gap("whom the CVO waited on", INTERVALS + " of 4.22 or later");
      case Names.UPDATED -> new Gap("when the operator reached the target version", INTERVALS);
      case Names.IDLE ->
          new Gap(
              "the operators' progress", INTERVALS + ", or " + snapshotOf(Kind.CLUSTER_OPERATOR));
      default -> {
        String name =
            (subject.equals(own) ? "" : subject.name() + " ")
                + test.signal()
                + (test.field() == Expr.Field.VALUE
                    ? ""
                    : "'s " + test.field().name().toLowerCase(Locale.ROOT));
        String history = subject.isMonitored() ? INTERVALS : "a fuller recording";
        boolean watched = frame.recording().watched().max() > 0;
        yield signal.segments().isEmpty()
            ? new Gap(
                name,
                watched
                    ? snapshotOf(subject.kind())
                    : history + ", or " + snapshotOf(subject.kind()))
            : new Gap(
                name,
                watched && history.equals(INTERVALS) ? "a monitor's record of the rest" : history,
                true);
      }
    };
  }

  private static Gap fact(String key) {
    return switch (key) {
      case Facts.UPGRADE_RESULT, Facts.UPGRADE_COUNT ->
          new Gap("how the upgrade ended", CLUSTER_VERSION);
      case Facts.UPGRADE_KIND, Facts.FROM_VERSION, Facts.TO_VERSION, Facts.RELEASE ->
          new Gap("the cluster's versions", "cluster-data_*.json, or " + CLUSTER_VERSION);
      default ->
          new Gap(
              "fact." + key,
              (Facts.KNOWN.contains(key) ? "cluster-data_*.json, or " : "")
                  + "--fact "
                  + key
                  + "=...");
    };
  }

  private Gap window(String name) {
    return switch (name) {
      case Names.UPGRADE ->
          new Gap("when the cluster upgraded", CLUSTER_VERSION + ", or --assume-upgrade");
      case Names.CAPTURE ->
          new Gap("the last state", snapshotOf(frame.evaluator().history().subject().kind()));
      case Names.NEW -> new Gap("when the new operator was first Available", INTERVALS);
      case Names.NODE_UPDATE -> new Gap("when nodes updated", INTERVALS);
      case Names.POD_DISRUPTION -> new Gap("when its pods moved", INTERVALS);
      default -> new Gap("the window " + name, INTERVALS);
    };
  }

  /** The command that gives a snapshot of a kind. */
  static String snapshotOf(Kind kind) {
    return "oc get "
        + kind.prefix()
        + (Kind.CLUSTER_SERVICE_VERSION.equals(kind) ? " -A" : "")
        + " -o yaml";
  }
}
