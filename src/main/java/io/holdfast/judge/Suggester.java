package io.holdfast.judge;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Severity;
import io.holdfast.rules.TotalForm;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the narrowest exceptions that cover a recording's failures. It keeps a condition only if
 * judging again shows that the failures are still covered.
 */
public record Suggester(Recording recording, RuleSet rules, Selection selection) {
  /** One for each rule, subject and set of reasons. Assertions take no exceptions. */
  public List<Exemption> suggest(List<Result> results) {
    Set<String> ids = new HashSet<>(rules.exceptions().stream().map(Exemption::id).toList());
    Map<List<Object>, Draft> drafts = new LinkedHashMap<>();
    for (Result result : results) {
      if (result.verdict() != Verdict.FAIL || !result.rule().exceptable()) {
        continue;
      }
      String rule = result.rule().id();
      for (Violation violation : result.violations()) {
        if (!violation.isExcepted()
            && !violation.weak()
            && violation.severity() == Severity.ERROR) {
          Subject subject = requireNonNull(result.subject());
          Draft draft =
              drafts.computeIfAbsent(
                  List.of(rule, subject, violation.reasons(), violation.subjects()),
                  key ->
                      new Draft(
                          newId(subject, rule, ids), rule, List.of(subject), new ArrayList<>()));
          draft.violations().add(violation);
        }
      }
    }
    return drafts.values().stream().map(this::narrowest).toList();
  }

  private static String newId(Subject subject, String rule, Set<String> ids) {
    String stem =
        (subject.isAll() ? rule : subject.name() + "-" + rule)
            .replaceAll("[^\\w.:/-]", "-")
            .replaceFirst("^[^A-Za-z0-9]", "x");
    String id = stem;
    for (int n = 2; !ids.add(id); n++) {
      id = stem + "-" + n;
    }
    return id;
  }

  /** For a count, it names the subjects that were counted if that is enough. */
  private Exemption narrowest(Draft whole) {
    Draft named =
        new Draft(
            whole.id(), whole.rule(), whole.violations().get(0).subjects(), whole.violations());
    boolean byName =
        whole.subjects().get(0).isAll()
            && !named.subjects().isEmpty()
            && covers(named, named.with(null, null, null));
    Draft draft = byName ? named : whole;
    List<Violation> violations = draft.violations();
    List<String> reasons = violations.get(0).reasons();
    String anyReason = reasons.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    Pattern reason = reasons.isEmpty() ? null : Pattern.compile(anyReason);
    Stream<Span> episodes = violations.stream().flatMap(one -> one.episodes().stream());
    Duration longest = Collections.max(episodes.map(Span::length).toList());
    Duration bound = Duration.ofSeconds(longest.toSeconds() + 1);
    List<Expr> during =
        new ArrayList<>(
            List.of(new Expr.InWindow(Names.UPGRADE), new Expr.InWindow(Names.NODE_UPDATE)));
    String release = recording.facts().overall().get(Facts.RELEASE);
    if (release != null) {
      during.add(new Expr.OfFact(Facts.RELEASE, Comparison.equalTo(release)));
    }
    during.removeIf(expr -> !covers(draft, draft.with(null, expr, null)));
    return draft.with(
        covers(draft, draft.with(reason, null, null)) ? reason : null,
        during.isEmpty() ? null : during.size() == 1 ? during.get(0) : new Expr.And(during),
        covers(draft, draft.with(null, null, bound)) ? bound : null);
  }

  private boolean covers(Draft draft, Exemption exception) {
    Selection one =
        new Selection(
            exception.rules(),
            List.of(),
            exception.subjects(),
            selection.monitorRun(),
            selection.since(),
            selection.until());
    // A total's span depends on the exceptions in force, so one that contains it stands for it.
    List<Span> spans =
        Judge.judge(recording, new RuleSet(rules.rules(), List.of(exception)), one).stream()
            .flatMap(result -> result.violations().stream())
            .filter(Violation::isExcepted)
            .map(Violation::span)
            .toList();
    Set<Span> excepted = new HashSet<>(spans);
    return draft.violations().stream()
        .allMatch(
            violation ->
                excepted.contains(violation.span())
                    || (violation.ruleCase().form() instanceof TotalForm
                        && spans.stream().anyMatch(violation.span()::overlaps)));
  }

  private record Draft(String id, String rule, List<Subject> subjects, List<Violation> violations) {
    Exemption with(
        @Nullable Pattern reason, @Nullable Expr during, @Nullable Duration shorterThan) {
      return new Exemption(
          id,
          List.of(Glob.of(rule)),
          subjects.stream().map(subject -> Glob.of(subject.id())).toList(),
          reason,
          null,
          during,
          shorterThan,
          null,
          null,
          null,
          violations.get(0).what()
              + (violations.size() > 1 ? ", " + violations.size() + " times" : ""),
          FileLocation.of(id));
    }
  }
}
