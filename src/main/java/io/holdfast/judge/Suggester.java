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
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the narrowest exceptions that cover a recording's failures. Each condition is tried first.
 */
public record Suggester(Recording recording, RuleSet rules, Selection narrowing) {
  /** One for each rule, subject and set of reasons. Assertions take no exceptions. */
  public List<Exemption> suggest(List<Result> results) {
    Map<List<Object>, List<Violation>> groups = new LinkedHashMap<>();
    Map<List<Object>, Result> owners = new HashMap<>();
    for (Result result : results) {
      for (Violation violation : result.violations()) {
        if (result.verdict() == Verdict.FAIL
            && result.rule().exceptable()
            && !violation.isExcepted()
            && !violation.weak()
            && violation.severity() == Severity.ERROR) {
          List<Object> key =
              List.of(result.rule().id(), requireNonNull(result.subject()), violation.reasons());
          groups.computeIfAbsent(key, k -> new ArrayList<>()).add(violation);
          owners.putIfAbsent(key, result);
        }
      }
    }
    Set<String> ids =
        rules.exceptions().stream()
            .map(Exemption::id)
            .collect(Collectors.toCollection(HashSet::new));
    List<Exemption> found = new ArrayList<>();
    groups.forEach(
        (key, violations) ->
            found.add(narrowest(requireNonNull(owners.get(key)), violations, ids)));
    return found;
  }

  private Exemption narrowest(Result result, List<Violation> violations, Set<String> ids) {
    Subject subject = requireNonNull(result.subject());
    String stem =
        (subject.name() + "-" + result.rule().id())
            .replaceAll("[^\\w.:/-]", "-")
            .replaceFirst("^[^A-Za-z0-9]", "x");
    String id = stem;
    for (int n = 2; !ids.add(id); n++) {
      id = stem + "-" + n;
    }
    Draft draft = new Draft(id, result, violations);
    List<String> reasons = violations.get(0).reasons();
    Pattern reason =
        reasons.isEmpty()
            ? null
            : Pattern.compile(
                reasons.stream().map(Pattern::quote).collect(Collectors.joining("|")));
    Duration longest =
        violations.stream()
            .flatMap(violation -> violation.episodes().stream())
            .map(Span::length)
            .max(Comparator.naturalOrder())
            .orElseThrow();
    Duration bound = Duration.ofSeconds(longest.toSeconds() + 1);
    Stream<Expr> release =
        Stream.ofNullable(recording.facts().overall().get(Facts.RELEASE))
            .map(
                value ->
                    new Expr.OfFact(
                        Facts.RELEASE, new Comparison(Comparison.Operator.EQUAL, value, null)));
    List<Expr> during =
        Stream.concat(
                Stream.of(new Expr.InWindow(Names.UPGRADE), new Expr.InWindow(Names.NODE_UPDATE)),
                release)
            .filter(expr -> covers(draft, draft.with(null, expr, null)))
            .toList();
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
            narrowing.monitorRun(),
            narrowing.since(),
            narrowing.until());
    Set<Span> excepted =
        Judge.judge(recording, new RuleSet(rules.rules(), List.of(exception)), one).stream()
            .flatMap(result -> result.violations().stream())
            .filter(Violation::isExcepted)
            .map(Violation::span)
            .collect(Collectors.toSet());
    return draft.violations().stream().map(Violation::span).allMatch(excepted::contains);
  }

  private record Draft(String id, Result result, List<Violation> violations) {
    Exemption with(
        @Nullable Pattern reason, @Nullable Expr during, @Nullable Duration shorterThan) {
      return new Exemption(
          id,
          List.of(Glob.of(result.rule().id())),
          List.of(Glob.of(requireNonNull(result.subject()).id())),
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
