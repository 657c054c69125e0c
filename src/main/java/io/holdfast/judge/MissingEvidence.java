package io.holdfast.judge;

import io.holdfast.evidence.Labels;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Tally;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Says what evidence is missing where a rule cannot be decided, and which file would have it. */
record MissingEvidence(CaseContext context) {
  private static final int NAMED = 3;
  private static final String INTERVALS = "e2e-events_*.json";
  private static final String CLUSTER_VERSION = "oc get clusterversion -o yaml";

  /** What is not known, or known for only part of the time, and where to find it. */
  private record Gap(String what, String where, boolean partly) {
    Gap(String what, String where) {
      this(what, where, false);
    }
  }

  /**
   * Present if the recording has subjects for a selector, and only their labels rule them all out.
   */
  static Optional<String> ofLabels(Selector selector, Recording recording) {
    List<History> candidates =
        recording.subjects().values().stream()
            .filter(one -> selector.matches(one.subject()))
            .toList();
    return candidates.isEmpty()
            || candidates.stream().anyMatch(one -> selector.labels().grade(one) >= Truth.UNKNOWN)
        ? Optional.empty()
        : Optional.of(
            "no "
                + selector.patterns().get(0)
                + " of the "
                + candidates.size()
                + " on record has the labels "
                + selector.labels());
  }

  /** For a rule that has no subject in the recording. */
  static String ofKinds(List<KindPattern> kinds, Recording recording) {
    if (kinds.isEmpty() || kinds.get(0).isWildcard()) {
      return "no record of any object that the rule is for (needs kubectl get -o yaml)";
    }
    String names = kinds.stream().map(KindPattern::toString).collect(Collectors.joining(" or "));
    boolean others =
        recording.subjects().keySet().stream()
            .anyMatch(one -> kinds.stream().anyMatch(kind -> kind.matches(one.kind())));
    return "no record of any %s%s (needs %s)"
        .formatted(names, others ? " that the rule is for" : "", snapshotOf(kinds.get(0).kind()));
  }

  /** {@code undecided} is true where the rule cannot be decided. */
  String describe(Truth undecided) {
    Rule.Case ruleCase = context.ruleCase();
    if (!context.subject().isAll()
        && !context.subject().kind().info().extra()
        && ruleCase.selector().labels().grade(context.evaluator().history()) == Truth.UNKNOWN) {
      if (Labels.of(context.evaluator().history().details()).size() > 1) {
        return "its labels changed, so the rule is for it only at some times (select it by name"
            + " instead)";
      }
      return "no record of its labels, so the rule may not be for it (needs "
          + snapshotOf(context.subject().kind())
          + ")";
    }
    if (undecided.max() > 0 && undecided.max(context.recorded()) < 0) {
      return "the recording ends before the rule's time is up (needs a later recording)";
    }
    Optional<String> emptyGroup =
        ruleCase
            .expressions()
            .flatMap(Expr::counts)
            .map(context.evaluator()::tally)
            .filter(tally -> tally.members().isEmpty())
            .flatMap(tally -> ofLabels(tally.selector(), context.recording()).stream())
            .findFirst();
    if (emptyGroup.isPresent()) {
      return emptyGroup.get();
    }
    Set<Gap> gaps = new LinkedHashSet<>();
    if (ruleCase.scope() != null) {
      collect(ruleCase.scope(), undecided.and(context.scope().atLeast(Truth.POSSIBLE)), gaps);
    }
    context.form().expressions().forEach(expr -> collect(expr, undecided, gaps));
    if (gaps.isEmpty()
        && context.form().expr() instanceof Expr.OfSignal test
        && test.comparison().equals(Comparison.ANY_VALUE)
        && context.scope().uncertain().and(undecided).max() < 0
        && context.truth().and(undecided).max() > 0) {
      return context.evaluator().signal(test).segments().size() == 1
          ? "no record of an earlier value of "
              + test.signal()
              + " (needs a watch, or an earlier snapshot)"
          : "no order is known for two values of " + test.signal();
    }
    if (gaps.isEmpty()) {
      boolean stillOpen =
          context.form().violationIsAbsence()
              && context.horizon().uncertain().and(undecided).max() < 0;
      gaps.add(
          stillOpen
              ? new Gap("how it ends", "a later recording")
              : declared(SignalDefinition.window(Names.UPGRADE)));
    }
    List<String> what = gaps.stream().map(Gap::what).distinct().toList();
    List<String> where = gaps.stream().map(Gap::where).distinct().toList();
    // A stricter need, such as "X of 4.22 or later", replaces the plain "X".
    List<String> needed =
        where.stream()
            .filter(one -> where.stream().noneMatch(other -> other.startsWith(one + " ")))
            .toList();
    String opening = gaps.stream().anyMatch(Gap::partly) ? "no full record of " : "no record of ";
    return opening + String.join(", or of ", what) + " (needs " + String.join("; ", needed) + ")";
  }

  /** Adds a gap for each part that is unknown while the whole expression is unknown. */
  private void collect(Expr expr, Truth when, Set<Gap> gaps) {
    Truth open = when.and(context.evaluator().truth(expr).uncertain());
    if (open.max() < Truth.SURE) {
      return;
    }
    if (expr instanceof Expr.OfSignal test) {
      gaps.add(signal(test));
    } else if (expr instanceof Expr.Count count) {
      gaps.add(count(context.evaluator().tally(count), open));
    } else if (expr instanceof Expr.OfFact test) {
      gaps.add(fact(test.key()));
    } else if (expr instanceof Expr.InWindow window) {
      gaps.add(declared(SignalDefinition.window(window.name())));
    } else {
      // A latch depends on all the time before.
      Truth relevant = expr instanceof Expr.Latch ? Truth.during(context.recorded()) : open;
      expr.children().forEach(part -> collect(part, relevant, gaps));
    }
  }

  /** Names the subjects that may or may not count. */
  private Gap count(Tally tally, Truth open) {
    Kind kind = tally.selector().kinds().get(0);
    if (tally.members().isEmpty()) {
      return new Gap("any " + RuleText.of(tally.selector()), snapshotOf(kind));
    }
    Span first = open.spans(Truth.SURE).get(0);
    List<Tally.Member> unknown =
        tally.members().stream()
            .filter(member -> Math.abs(member.counts().at(first.from())) < Truth.SURE)
            .toList();
    List<Tally.Member> unlabelled =
        unknown.stream()
            .filter(
                member ->
                    tally.selector().labels().grade(member.evaluator().history()) == Truth.UNKNOWN)
            .toList();
    List<Tally.Member> named = unlabelled.isEmpty() ? unknown : unlabelled;
    String names =
        named.stream()
                .limit(NAMED)
                .map(member -> member.subject().name())
                .collect(Collectors.joining(", "))
            + (named.size() > NAMED ? " and " + (named.size() - NAMED) + " more" : "");
    return unlabelled.isEmpty()
        ? new Gap(
            "whether " + RuleText.inWords(tally.count().counted()) + " on " + names,
            kind.info().monitored()
                ? INTERVALS
                : kind.equals(Kind.NODE) && context.recording().openShift()
                    ? "a watch, or " + INTERVALS + " with the nodes' readiness"
                    : "a watch",
            true)
        : new Gap(
            "whether " + names + " had the labels " + tally.selector().labels() + " throughout",
            snapshotOf(kind));
  }

  private Gap signal(Expr.OfSignal test) {
    if (test.signal().equals(Names.FINISHES)
        && context.recording().upgrades().stream()
            .anyMatch(one -> one.result() == Upgrade.Result.RUNNING)) {
      return new Gap("the upgrade's end: it is still running", "a later recording");
    }
    Signal health = context.evaluator().history().signal(Names.HEALTH);
    if (Names.HEALTH_SIGNALS.contains(test.signal())
        && test.subject() == null
        && (health.segments().isEmpty()
            || !test.signal().equals(Names.UNREADY_TOO_LONG)
            || health.at(context.recording().end() - 1) == null)) {
      return health.segments().isEmpty()
          ? new Gap(
              Names.HEALTH, "a status that shows it, or 'health' under 'kinds' in a rule file")
          : new Gap(Names.HEALTH, "a watch", true);
    }
    SignalDefinition definition = SignalDefinition.of(test.signal());
    if (definition.missing() != null
        && (!definition.isOnlyOfExtraKinds()
            || test.subjectOr(context.subject()).kind().info().extra())) {
      return declared(definition);
    }
    Subject subject = test.subjectOr(context.subject());
    String name =
        (subject.equals(context.subject()) ? "" : subject.name() + " ")
            + test.signal()
            + (test.field() == Expr.Field.VALUE ? "" : "'s " + test.field().label());
    if (subject.kind().info().extra()) {
      return new Gap(name, snapshotOf(subject.kind()), true);
    }
    if (!subject.kind().info().ownReader() && context.recording().subjects().containsKey(subject)) {
      return context.evaluator().signal(test).segments().isEmpty()
          ? new Gap(name, "an object that has it")
          : new Gap(name, "a watch", true);
    }
    String history = subject.isMonitored() ? INTERVALS : "a fuller recording";
    boolean watched = context.recording().watched().max() > 0;
    if (context.evaluator().signal(test).segments().isEmpty()) {
      return new Gap(name, (watched ? "" : history + ", or ") + snapshotOf(subject.kind()));
    }
    return new Gap(
        name, watched && subject.isMonitored() ? "a monitor's record of the rest" : history, true);
  }

  private static Gap fact(String key) {
    return switch (key) {
      case Facts.TARGET_KIND -> new Gap("the version to upgrade to", "--fact target=VERSION");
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

  private Gap declared(SignalDefinition definition) {
    return new Gap(
        Objects.toString(definition.missing(), definition.name()),
        Objects.toString(definition.foundIn(), snapshotOf(context.subject().kind())));
  }

  /** The command that gives a snapshot of a kind, or the inputs that record it. */
  private static String snapshotOf(Kind kind) {
    if (kind.info().foundIn() != null) {
      return kind.info().foundIn();
    }
    return (kind.info().isOther() ? "kubectl get " : "oc get ")
        + kind.prefix()
        + (kind.info().namespaced() ? " -A" : "")
        + " -o yaml";
  }
}
