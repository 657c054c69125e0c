package io.holdfast.rules;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.stream.Stream;

/**
 * The subjects that a rule is for. An empty list of names or namespaces means any.
 *
 * @param roster whether each name is judged even if the recording lacks it
 * @param ifPresent whether the rule passes over subjects that have none of its signals, and gives
 *     no result if it has no subject
 */
public record Selector(
    List<KindPattern> patterns,
    List<Glob> names,
    List<Glob> namespaces,
    List<Glob> except,
    LabelSelector labels,
    boolean roster,
    boolean ifPresent) {
  public static final Selector EVERY_OPERATOR = of(Kind.CLUSTER_OPERATOR, List.of(), List.of());

  public static Selector of(Kind kind, List<Glob> names, List<Glob> except) {
    return new Selector(
        List.of(KindPattern.of(kind)), names, List.of(), except, LabelSelector.ANY, false, false);
  }

  public Selector withPatterns(List<KindPattern> others) {
    return new Selector(others, names, namespaces, except, labels, roster, ifPresent);
  }

  public List<Kind> kinds() {
    return patterns.stream().map(KindPattern::kind).toList();
  }

  /** Whether it is how the set {@code default} judges the kinds for which it has no rules. */
  public boolean isForOtherKinds() {
    return patterns.size() == 1 && patterns.get(0).name().equals(KindPattern.OTHER.name());
  }

  public boolean matches(Subject subject) {
    boolean ofKind = false;
    for (KindPattern pattern : patterns) {
      ofKind |= pattern.matches(subject.kind());
    }
    return ofKind
        && (names.isEmpty() || Glob.anyMatches(names, subject))
        && (namespaces.isEmpty() || Glob.anyMatches(namespaces, subject.namespace()))
        && !Glob.anyMatches(except, subject);
  }

  /**
   * True also if its labels are not known. {@code default} does not judge what was read from a dump
   * for the sake of another rule.
   */
  public boolean matches(History history) {
    return matches(history.subject())
        && labels.grade(history) >= Truth.UNKNOWN
        && !(isForOtherKinds() && history.details().containsKey(DetailKeys.GATHERED));
  }

  /** Whether a subject is judged by an expression. */
  public boolean selects(Subject subject, Recording recording, Expr expr) {
    if (!matches(subject)) {
      return false;
    }
    History history = recording.subjects().get(subject);
    return history == null
        ? roster
        : matches(history)
            && (!ifPresent
                || expr.signalTests()
                    .anyMatch(test -> !history.signal(test.signal()).segments().isEmpty()));
  }

  /** The subjects of a recording that are judged by an expression, in order. */
  public List<Subject> subjects(Recording recording, Expr expr) {
    Stream<Subject> expected = roster && !recording.subjects().isEmpty() ? named() : Stream.empty();
    return Stream.concat(recording.subjects().keySet().stream(), expected)
        .filter(subject -> selects(subject, recording, expr))
        .distinct()
        .sorted()
        .toList();
  }

  /** The subjects that it names without a wildcard. */
  public Stream<Subject> named() {
    return names.stream()
        .filter(name -> name.pattern() == null)
        .flatMap(
            name ->
                kinds().stream()
                    .map(
                        kind ->
                            Subject.parse(name.text())
                                .orElse(
                                    new Subject(
                                        kind.info().isOther() ? kind.withoutGroupInPrefix() : kind,
                                        onlyNamespace(),
                                        name.text()))));
  }

  private String onlyNamespace() {
    return namespaces.size() == 1 && namespaces.get(0).pattern() == null
        ? namespaces.get(0).text()
        : "";
  }
}
