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
  public static final Selector EVERY_OPERATOR =
      new Selector(List.of(Kind.CLUSTER_OPERATOR), List.of(), List.of(), List.of(), false);

  public boolean matches(Subject subject) {
    return kinds.contains(subject.kind())
        && (names.isEmpty() || Glob.anyMatches(names, subject))
        && (namespaces.isEmpty() || Glob.anyMatches(namespaces, subject.namespace()))
        && !Glob.anyMatches(except, subject);
  }

  /** The subjects that it names in full. */
  public Stream<Subject> named() {
    return names.stream()
        .filter(name -> name.pattern() == null)
        .flatMap(
            name ->
                kinds.stream()
                    .map(kind -> Subject.parse(name.text()).orElse(Subject.of(kind, name.text()))));
  }
}
