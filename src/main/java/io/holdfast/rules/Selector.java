package io.holdfast.rules;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.stream.Stream;

/**
 * The subjects that a rule is for. An empty list of names or namespaces means any.
 *
 * @param roster whether each name is judged even if the recording lacks it
 */
public record Selector(
    List<Kind> kinds, List<Glob> names, List<Glob> namespaces, List<Glob> except, boolean roster) {
  public static final Selector EVERY_OPERATOR = of(Kind.CLUSTER_OPERATOR, List.of(), List.of());

  public static Selector of(Kind kind, List<Glob> names, List<Glob> except) {
    return new Selector(List.of(kind), names, List.of(), except, false);
  }

  public boolean matches(Subject subject) {
    return kinds.contains(subject.kind())
        && (names.isEmpty() || Glob.anyMatches(names, subject))
        && (namespaces.isEmpty() || Glob.anyMatches(namespaces, subject.namespace()))
        && !Glob.anyMatches(except, subject);
  }

  /** The subjects that it names without a wildcard. */
  public Stream<Subject> named() {
    return names.stream()
        .filter(name -> name.pattern() == null)
        .flatMap(
            name ->
                kinds.stream()
                    .map(kind -> Subject.parse(name.text()).orElse(Subject.of(kind, name.text()))));
  }
}
