package io.holdfast.timeline;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** One object of a cluster. The namespace is empty for a cluster-scoped one. */
public record Subject(Kind kind, String namespace, String name) implements Comparable<Subject> {
  public static final Subject CLUSTER_VERSION = of(Kind.CLUSTER_VERSION, "version");

  private static final Comparator<Subject> ORDER =
      Comparator.comparing(Subject::kind)
          .thenComparing(Subject::namespace)
          .thenComparing(Subject::name);

  public static Subject of(Kind kind, String name) {
    return new Subject(kind, "", name);
  }

  public static Subject operator(String name) {
    return of(Kind.CLUSTER_OPERATOR, name);
  }

  /** Reads {@code kind/name} or {@code kind/namespace/name}. */
  public static Optional<Subject> parse(String id) {
    String[] parts = id.split("/", 3);
    if (parts.length < 2 || Stream.of(parts).anyMatch(String::isEmpty)) {
      return Optional.empty();
    }
    String namespace = parts.length == 3 ? parts[1] : "";
    return Kind.withPrefix(parts[0])
        .map(kind -> new Subject(kind, namespace, parts[parts.length - 1]));
  }

  public String id() {
    return kind.prefix() + "/" + (namespace.isEmpty() ? "" : namespace + "/") + name;
  }

  public boolean isOperator() {
    return kind == Kind.CLUSTER_OPERATOR;
  }

  /** Whether CI's monitor records this subject's conditions. */
  public boolean isMonitored() {
    return isOperator() || kind == Kind.CLUSTER_VERSION;
  }

  @Override
  public int compareTo(Subject other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return id();
  }
}
