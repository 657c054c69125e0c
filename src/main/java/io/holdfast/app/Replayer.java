package io.holdfast.app;

import io.holdfast.evidence.Warning;
import io.holdfast.judge.Judge;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Selection;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.rules.Glob;
import io.holdfast.rules.load.BuiltIn;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges recordings before and after what-ifs. */
public final class Replayer {
  private final Checker checker;
  private final List<WhatIf> whatIfs;

  /** Throws {@link BadInputException} for a what-if that cannot be computed. */
  public Replayer(Checker checker, List<WhatIf> whatIfs) {
    this.checker = checker;
    this.whatIfs = whatIfs;

    whatIfs.forEach(whatIf -> whatIf.requireComputable(Duration.ZERO));
  }

  Checker checker() {
    return checker;
  }

  List<WhatIf> whatIfs() {
    return whatIfs;
  }

  public ReplayReport replay(Inputs inputs) {
    CheckReport before = checker.check(inputs);
    // Only operators are known to have served an inertia already.
    if (before.recording().seen(Kind.CLUSTER_OPERATOR) > 0
        || before.recording().subjects().keySet().stream()
            .allMatch(one -> one.kind().info().ownReader())) {
      whatIfs.forEach(
          whatIf -> whatIf.requireComputable(checker.knowledge().whatIfs().degradedInertia()));
    }
    List<Result> alerts = whatIfs.isEmpty() ? List.of() : alerts(before.recording());
    List<Warning> warnings = new ArrayList<>(before.warnings());
    warnings.addAll(inertiaWarnings(before.recording()));
    return new ReplayReport(
        before.withWarnings(warnings),
        whatIfs.stream().map(whatIf -> scenario(before, alerts, whatIf)).toList());
  }

  /** Warns of inertia options that probably do not mean what the user intended. */
  private List<Warning> inertiaWarnings(Recording recording) {
    List<String> names = recording.subjects().keySet().stream().map(Subject::name).toList();
    List<String> messages = new ArrayList<>();
    whatIfs.stream()
        .flatMap(
            w -> Stream.of(w.available(), w.degraded(), w.servedAvailable(), w.servedDegraded()))
        .flatMap(inertias -> inertias.keySet().stream())
        .map(key -> key.replaceFirst("/.*", ""))
        .filter(name -> name.matches("[a-z].*") && !names.contains(name))
        .distinct()
        .map(
            name ->
                "the inertia's operator '%s' is not in the recording%s"
                    .formatted(name, Spelling.hint(name, names)))
        .forEach(messages::add);
    if (whatIfs.stream()
        .flatMap(whatIf -> whatIf.servedDegraded().keySet().stream())
        .anyMatch(key -> key.matches("(.*/)?Available"))) {
      messages.add(
          "Available is taken for an inner condition of Degraded; for Available's own inertia"
              + " write --%s %s[NAME=]D".formatted(WhatIf.SERVED, WhatIf.AVAILABLE_PREFIX));
    }
    return messages.stream().map(Checker::noMatch).toList();
  }

  private ReplayReport.Scenario scenario(CheckReport before, List<Result> alerts, WhatIf whatIf) {
    ReplayResult all = ReplayResult.of(before.recording(), whatIf, checker::withHealth);
    Span time = checker.selection().time(before.recording());
    ReplayResult selected =
        new ReplayResult(
            all.recording(),
            all.episodes().stream()
                .filter(episode -> checker.selection().keeps(episode.subject()))
                .filter(episode -> episode.span().overlaps(time))
                .toList(),
            all.upgradeSaved(),
            all.entriesSaved(),
            all.savedAtLeast());
    CheckReport after = checker.check(all.recording(), List.of());
    if (Checker.passes(after.outcome()) && leavesUndecided(before, after)) {
      after = after.withOutcome(new Outcome(Outcome.Answer.UNKNOWN, "a failure is undecided"));
    }
    List<Result> alertsAfter = alerts(all.recording());
    int delayed = 0;
    int lost = 0;
    for (Result alert : alerts) {
      for (Violation fired : alert.violations()) {
        Optional<Violation> now =
            alertsAfter.stream()
                .filter(other -> other.rule().equals(alert.rule()))
                .filter(other -> Objects.equals(other.subject(), alert.subject()))
                .flatMap(other -> other.violations().stream())
                .filter(other -> other.span().overlaps(fired.span()))
                .findFirst();
        lost += now.isEmpty() ? 1 : 0;
        delayed +=
            now.filter(other -> other.span().from() > fired.span().from()).isPresent() ? 1 : 0;
      }
    }
    return new ReplayReport.Scenario(whatIf, selected, after, delayed, lost);
  }

  /** Whether a result that failed the gate before the what-if is unknown after it. */
  private static boolean leavesUndecided(CheckReport before, CheckReport after) {
    Set<List<Object>> failed =
        before.results().stream()
            .filter(result -> before.gate().fails(result.verdict()))
            .map(Replayer::key)
            .collect(Collectors.toSet());
    return after.with(Verdict.UNKNOWN).stream().map(Replayer::key).anyMatch(failed::contains);
  }

  private static List<Object> key(Result result) {
    return Arrays.asList(result.rule().id(), result.subject(), result.monitorRun());
  }

  /** Finds the alerts that fire, with the built-in rules whichever rules the user chose. */
  private List<Result> alerts(Recording recording) {
    Selection selected = checker.selection();
    return Judge.judge(
        recording,
        BuiltIn.defaults().set(),
        new Selection(
            List.of(Glob.of(checker.knowledge().whatIfs().alertRules())),
            List.of(),
            selected.subjects(),
            selected.monitorRun(),
            selected.since(),
            selected.until()));
  }
}
