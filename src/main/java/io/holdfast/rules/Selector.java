package io.holdfast.rules;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;

/** The subjects that a rule is for. An empty list of names or namespaces means any. */
public record Selector(
    List<Kind> kinds, List<Glob> names, List<Glob> namespaces, List<Glob> except) {
  static final Selector EVERY_OPERATOR =
      new Selector(List.of(Kind.CLUSTER_OPERATOR), List.of(), List.of(), List.of());

  public boolean matches(Subject subject) {
    return kinds.contains(subject.kind())
        && (names.isEmpty() || Glob.anyMatches(names, subject))
        && (namespaces.isEmpty() || Glob.anyMatches(namespaces, subject.namespace()))
        && !Glob.anyMatches(except, subject);
  }
}
