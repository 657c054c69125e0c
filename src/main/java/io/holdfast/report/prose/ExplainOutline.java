package io.holdfast.report.prose;

import static java.util.stream.Collectors.joining;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Operators;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Status;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.Explanation.Wait;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The outline of {@code explain}: where the upgrade stands, and a section for each root cause. */
public final class ExplainOutline {
  private static final int NAMES_LISTED = 8;

  /** The causes that get a section of their own. These sections follow the header. */
  public static final int CAUSES_LISTED = 20;

  private final Explanation explanation;
  private final TimeFormatter times;
  private final CauseSection causes;

  private ExplainOutline(Explanation explanation) {
    this.explanation = explanation;
    this.times = new TimeFormatter(explanation.recording());
    this.causes = new CauseSection(explanation, times);
  }

  public static Outline of(Explanation explanation) {
    ExplainOutline outline = new ExplainOutline(explanation);
    List<Section> sections = new ArrayList<>();
    if (!explanation.recording().subjects().isEmpty()) {
      sections.add(outline.header());
    }
    explanation.causes().stream()
        .limit(CAUSES_LISTED)
        .forEach(cause -> sections.add(outline.causes.of(cause)));
    sections.addAll(
        Section.nonEmpty(
            Section.list(
                "More causes",
                explanation.causes().stream().skip(CAUSES_LISTED).map(Cause::summary))));
    sections.addAll(TroubleSections.of(explanation));
    sections.addAll(JobSection.of(explanation.recording()));
    sections.addAll(StageSections.of(explanation));
    sections.addAll(Section.nonEmpty(Section.warnings(explanation.recording().warnings())));
    return new Outline(outline.status(), outline.headline(), sections);
  }

  /** Where nothing shows an upgrade, the question is what is broken now. */
  private String status() {
    if (isOnlyAboutFaults() && !explanation.causes().isEmpty()) {
      return "BROKEN";
    }
    return isOnlyAboutFaults() && hasOnlyOtherKinds() && undecided() == 0
        ? "NO FAULT"
        : explanation.status().name().replace('_', ' ');
  }

  /** Whether there are objects, and none that would show a cluster's upgrade. */
  private boolean hasOnlyOtherKinds() {
    Set<Subject> subjects = explanation.recording().subjects().keySet();
    return !subjects.isEmpty()
        && subjects.stream()
            .allMatch(one -> one.kind().info().olm() || !one.kind().info().ownReader());
  }

  /** How many objects of other kinds do not show their health. */
  private long undecided() {
    return explanation.recording().subjects().values().stream()
        .filter(
            one ->
                one.subject().kind().info().isOther()
                    && one.exists().at(explanation.at()) > 0
                    && one.signal(Names.HEALTH).at(explanation.at()) == null)
        .count();
  }

  private boolean isOnlyAboutFaults() {
    return explanation.status() == Status.UNKNOWN && explanation.upgrade() == null;
  }

  private String brokenNow() {
    List<Cause> faults = explanation.causes();
    return faults.isEmpty()
        ? "no fault is on record now"
        : Phrases.count(faults.size(), "fault") + " now";
  }

  private String headline() {
    if (isOnlyAboutFaults() && hasOnlyOtherKinds()) {
      return brokenNow()
          + " in "
          + Phrases.count(explanation.recording().subjects().size(), "object")
          + (undecided() == 0 ? "" : "; cannot tell the health of " + undecided());
    }
    if (isOnlyAboutFaults() && !explanation.causes().isEmpty()) {
      return brokenNow() + "; the inputs do not show whether the cluster upgrades";
    }

    String elapsed = explanation.elapsed().map(Durations::format).orElse("");
    List<Subject> awaited = explanation.waits().stream().map(Wait::operator).toList();
    String waiting = awaited.isEmpty() ? "" : "; the CVO waits on " + names(awaited);
    String version = explanation.toVersion();
    return switch (explanation.status()) {
      case UPGRADING -> "for " + (isInferred() ? "at least " : "") + elapsed + waiting;
      case FAILED -> "not finished after " + elapsed + waiting;
      case NODES_PENDING ->
          "the control plane is done, after " + elapsed + "; not done: pool " + pendingPools();
      case FINISHED -> "in " + elapsed + (explanation.causes().isEmpty() ? "" : "; " + brokenNow());
      case NO_UPGRADE ->
          "in this recording"
              + (version == null ? "" : "; the cluster is at " + version)
              + "; "
              + brokenNow();
      case UNKNOWN -> "cannot tell" + whatIsUnknown();
    };
  }

  private String pendingPools() {
    return explanation.pools().stream()
        .filter(Pool::isPending)
        .map(Pool::name)
        .collect(joining(", "));
  }

  private String whatIsUnknown() {
    if (explanation.recording().subjects().isEmpty()) {
      return ": the inputs hold no evidence";
    }
    return (explanation.upgrade() == null
            ? " whether the cluster upgrades"
            : " how the upgrade ended")
        + " (needs oc get clusterversion -o yaml)";
  }

  private boolean isInferred() {
    return explanation.upgrade() != null && explanation.upgrade().basis() != Basis.OBSERVED;
  }

  private Section header() {
    Section header = new Section("");
    Upgrade upgrade = explanation.upgrade();
    if (upgrade != null) {
      String from = Objects.toString(explanation.fromVersion(), "an unknown version");
      String to = Objects.toString(explanation.toVersion(), "an unknown version");
      header.add("Upgrade", from + " to " + to + (explanation.isRollback() ? " (a rollback)" : ""));
      Span span = upgrade.span();
      boolean ended = !upgrade.open() && span.to() <= explanation.at() + 1;
      String when = ended ? times.span(span) : "since " + times.time(span.from());
      header.add("", (isInferred() ? upgrade.basis().label() + " " : "") + when);
    }
    header.add("As of", times.withZone(times.time(explanation.at())));
    Operators operators = explanation.operators();
    if (operators.unknown().size() < operators.total()) {
      header.add(
          "Operators",
          operators.done().size()
              + " of "
              + operators.total()
              + (upgrade == null ? " at this version" : " done")
              + (operators.behind().isEmpty() ? "" : "; behind: " + names(operators.behind()))
              + (operators.unknown().isEmpty()
                  ? ""
                  : "; not known: " + names(operators.unknown())));
    }
    header.addAll("Pools", explanation.pools().stream().map(ExplainOutline::pool));
    Symptom cvo = explanation.cvo();
    if (cvo != null) {
      header.add("CVO says", cvo.state() + causes.since(cvo.since()));
      header.addAll("", CauseSection.message(cvo.message()));
      header.add(
          "",
          explanation.recovered().isEmpty()
              ? ""
              : "This message is older than the recovery of "
                  + names(explanation.recovered())
                  + ".");
    }
    return header;
  }

  private static String pool(Pool pool) {
    String state = pool.state() + (pool.paused() && pool.degraded() ? " and paused" : "");
    boolean counted = pool.total() != null && pool.updated() != null;
    String nodes = counted ? ", " + pool.updated() + " of " + pool.total() + " nodes updated" : "";
    return pool.name() + ": " + state + nodes;
  }

  static String names(List<Subject> subjects) {
    int more = subjects.size() - NAMES_LISTED;
    return subjects.stream().limit(NAMES_LISTED).map(ExplainOutline::name).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  public static String name(Subject subject) {
    if (subject.is(Kind.CLUSTER_VERSION)) {
      return "the CVO";
    }
    return subject.is(Kind.MACHINE_CONFIG_POOL) ? subject.displayName() : subject.name();
  }
}
