package io.holdfast.judge;

import io.holdfast.knowledge.WatchKnowledge;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The kinds whose objects one case of a rule depends on.
 *
 * @param judged those of its subjects
 * @param named those of the other subjects that it names or counts
 * @param context those from which its windows, its derived signals or its subjects are derived
 */
public record NeededKinds(
    List<KindPattern> judged, List<KindPattern> named, List<KindPattern> context) {
  public static NeededKinds of(Rule.Case ruleCase) {
    return of(ruleCase.selector().patterns(), ruleCase.expressions().toList());
  }

  /** The same for an exception, which judges nothing itself. */
  public static NeededKinds of(Exemption exception) {
    return of(
        List.of(),
        Stream.of(exception.during(), exception.measure()).filter(Objects::nonNull).toList());
  }

  private static NeededKinds of(List<KindPattern> judged, List<Expr> expressions) {
    Map<String, List<String>> derivedFrom = WatchKnowledge.builtIn().derivedFrom();
    Stream<String> ofSubjects =
        judged.stream()
            .flatMap(
                kind -> Stream.ofNullable(WatchKnowledge.builtIn().foundIn().get(kind.name())));
    Stream<String> ofSignals =
        expressions.stream()
            .flatMap(Expr::all)
            .map(
                part ->
                    part instanceof Expr.InWindow window
                        ? window.name()
                        : part instanceof Expr.OfSignal test ? test.signal() : "")
            .flatMap(name -> derivedFrom.getOrDefault(name, List.of()).stream());
    List<String> context = Stream.concat(ofSubjects, ofSignals).distinct().toList();
    Stream<KindPattern> counted =
        expressions.stream()
            .flatMap(Expr::counts)
            .flatMap(count -> Stream.ofNullable(count.group()))
            .flatMap(group -> group.selector().patterns().stream());
    List<KindPattern> named =
        Stream.concat(
                expressions.stream()
                    .flatMap(Expr::namedSubjects)
                    .map(subject -> KindPattern.of(subject.kind())),
                counted)
            .distinct()
            .toList();
    return new NeededKinds(judged, named, WatchKnowledge.patterns(context));
  }

  /** Whether the case needs this kind for another purpose than to judge its objects. */
  public boolean consults(Kind kind) {
    return Stream.concat(named.stream(), context.stream())
        .anyMatch(pattern -> pattern.matches(kind));
  }
}
