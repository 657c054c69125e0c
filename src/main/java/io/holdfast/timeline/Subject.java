package io.holdfast.timeline;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One object of a cluster. The namespace is empty for a cluster-scoped one. */
public record Subject(Kind kind, String namespace, String name) implements Comparable<Subject> {
  public static final Subject CLUSTER_VERSION = of(Kind.CLUSTER_VERSION, "version");

  public static Subject of(Kind kind, String name) {
    return new Subject(kind, "", name);
  }

  /** Stands for a rule's subjects together, in the result of a rule that only counts them. */
  public static Subject allOf(Kind kind) {
    return of(kind, "*");
  }

  public boolean isAll() {
    return name.equals("*");
  }

  public static Subject operator(String name) {
    return of(Kind.CLUSTER_OPERATOR, name);
  }

  /** Reads {@code kind/name} or {@code kind/namespace/name}. The kind may have its group. */
  public static Optional<Subject> parse(String id) {
    String[] parts = id.split("/", 3);
    if (parts.length < 2 || Stream.of(parts).anyMatch(String::isEmpty)) {
      return Optional.empty();
    }
    String namespace = parts.length == 3 ? parts[1] : "";
    return Kind.parse(parts[0]).map(kind -> new Subject(kind, namespace, parts[parts.length - 1]));
  }

  public String id() {
    return under(kind.prefix());
  }

  /** The id for a saved file. It keeps the group and the letter case of an unlisted kind. */
  public String storedId() {
    return under(kind.storedName());
  }

  private String under(String kindName) {
    return kindName + "/" + (namespace.isEmpty() ? "" : namespace + "/") + name;
  }

  public Subject withKind(Kind other) {
    return new Subject(other, namespace, name);
  }

  /** Whether a signal of this subject is a condition. Other kinds have fields in camel case. */
  public boolean hasAsCondition(String signal) {
    return Names.isCondition(signal) && (kind.info().ownReader() || !Names.isField(signal));
  }

  /** A short name for reports, such as "pool worker". An operator has its name alone. */
  public String displayName() {
    KindInfo info = kind.info();
    if (isAll()) {
      return id();
    }
    if (info.onlyName() != null) {
      return kind.apiName();
    }
    return isOperator() ? name : Objects.toString(info.label(), kind.apiName()) + " " + name;
  }

  /** The display name, with the namespace if there is one. */
  public String qualifiedName() {
    return namespace.isEmpty()
        ? displayName()
        : new Subject(kind, "", namespace + "/" + name).displayName();
  }

  public boolean is(Kind other) {
    return kind.equals(other);
  }

  public boolean isOperator() {
    return is(Kind.CLUSTER_OPERATOR);
  }

  /** Whether CI's monitor records this subject's conditions. */
  public boolean isMonitored() {
    return kind.info().monitored();
  }

  @Override
  public int compareTo(Subject other) {
    if (!is(other.kind)) {
      return kind.compareTo(other.kind);
    }
    int order = namespace.compareTo(other.namespace);
    return order != 0 ? order : name.compareTo(other.name);
  }

  // Written by hand: a record's generated equals and hashCode slow down start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subject that
        && is(that.kind)
        && name.equals(that.name)
        && namespace.equals(that.namespace);
  }

  @Override
  public int hashCode() {
    return 31 * namespace.hashCode() + name.hashCode();
  }

  @Override
  public String toString() {
    return id();
  }
}
