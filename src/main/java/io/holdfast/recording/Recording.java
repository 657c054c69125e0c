package io.holdfast.recording;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The merged history of one cluster.
 *
 * @param windows the windows that are the same for every subject
 * @param watched true while a watch recorded every change
 * @param watchedAllOperators true while such a watch covered all operators, which a watch stream
 *     does not
 * @param unrecordedUpgrades the upgrades that took place while nothing recorded the operators
 * @param install the span of the cluster's install; empty if it is not known
 * @param end the first tick after the evidence, or the beginning of time if there is none
 * @param capturedAt when the last snapshot was taken, if any was
 * @param captureTimeKnown false if the capture may have been later than {@code capturedAt}
 * @param openShift false if there are objects, and nothing shows OpenShift or OLM
 * @param unseenOperator the history of any operator that is not among the subjects
 * @param extra the subjects that are among {@code subjects} only once a rule or a report needs them
 * @param knowledge the knowledge with which it was derived
 */
public record Recording(
    SortedMap<Subject, History> subjects,
    SortedMap<String, Window> windows,
    Truth watched,
    Truth watchedAllOperators,
    List<Upgrade> upgrades,
    List<Window.Part> unrecordedUpgrades,
    OriginReports origin,
    List<LoggedError> loggedErrors,
    WatchReport watch,
    Facts facts,
    Span install,
    long end,
    @Nullable Instant capturedAt,
    boolean captureTimeKnown,
    boolean openShift,
    TimePrecision precision,
    Accounting accounting,
    List<Warning> warnings,
    History unseenOperator,
    ExtraSubjects extra,
    OpenShiftKnowledge knowledge) {

  /** The value that a condition has in a healthy cluster at rest, if it has one. */
  public @Nullable String normal(Subject subject, String signal) {
    return knowledge.normal(subject, signal);
  }

  public boolean yearKnown() {
    return precision == TimePrecision.DATED;
  }

  public Window window(String name) {
    return windows.getOrDefault(name, Window.UNKNOWN);
  }

  public Signal signal(Subject subject, String name) {
    return history(subject).signal(name);
  }

  /** A subject's history, even if no record names it. */
  public History history(Subject subject) {
    History known = subjects.get(subject);
    if (known != null) {
      return known;
    }
    if (subject.isOperator()) {
      return unseenOperator.withSubject(subject);
    }
    // A rule may give a kind's group where the recording has no need of it.
    History plain = subjects.get(subject.withKind(subject.kind().withoutGroupInPrefix()));
    return plain != null && KindPattern.of(subject.kind()).matches(plain.subject().kind())
        ? plain
        : History.unknown(subject, false);
  }

  /**
   * Whether a subject came with a dump, and was read only because it may explain another's fault.
   */
  public boolean isOnlyContext(Subject subject) {
    return subject.is(Kind.POD_DISRUPTION_BUDGET)
        && history(subject).details().containsKey(DetailKeys.GATHERED);
  }

  public boolean isDamaged() {
    return !accounting.with(Unused.Reason.DAMAGED).isEmpty();
  }

  public List<Input> inputs() {
    return accounting.inputs();
  }

  /** How many subjects of a kind the records name. */
  public long seen(Kind kind) {
    return subjects.values().stream().filter(h -> h.seen() && h.subject().is(kind)).count();
  }

  public boolean upgradesIn(Span span) {
    return upgrades.stream().anyMatch(upgrade -> upgrade.span().overlaps(span));
  }

  /** A copy in which one signal of one subject is replaced. */
  public Recording with(Subject subject, String name, Signal signal) {
    SortedMap<Subject, History> changed = new TreeMap<>(subjects);
    changed.computeIfPresent(subject, (s, history) -> history.withSignal(name, signal));
    return withSubjects(changed);
  }

  /** A copy with some of the extra subjects. It lasts as long as anything is known of them. */
  public Recording plus(List<History> more) {
    SortedMap<Subject, History> all = new TreeMap<>(subjects);
    more.forEach(history -> all.putIfAbsent(history.subject(), history));
    return with(all, more.isEmpty() ? end : Math.max(end, extra.end()), warnings);
  }

  public Recording plusWarnings(Collection<Warning> more) {
    return with(subjects, end, Stream.concat(warnings.stream(), more.stream()).toList());
  }

  public Recording withSubjects(SortedMap<Subject, History> changed) {
    return with(changed, end, warnings);
  }

  private Recording with(SortedMap<Subject, History> changed, long until, List<Warning> remarks) {
    return new Recording(
        changed,
        windows,
        watched,
        watchedAllOperators,
        upgrades,
        unrecordedUpgrades,
        origin,
        loggedErrors,
        watch,
        facts,
        install,
        until,
        capturedAt,
        captureTimeKnown,
        openShift,
        precision,
        accounting,
        remarks,
        unseenOperator,
        extra,
        knowledge);
  }
}
