package io.holdfast.timeline;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kinds that a rule means by a name and, if it gives one, an API group. */
public record KindPattern(String name, @Nullable String group) {
  public static final KindPattern ANY = new KindPattern("*", null);

  /** The kinds for which the set {@code default} has no rules of its own. */
  public static final KindPattern OTHER = new KindPattern("any other kind", null);

  public static KindPattern of(Kind kind) {
    return new KindPattern(
        kind.apiName(), kind.prefix().contains(".") ? kind.info().group() : null);
  }

  public boolean isWildcard() {
    return name.equals(ANY.name) || name.equals(OTHER.name);
  }

  /** The kind that it names. For a wildcard, that is a kind of which nothing is known. */
  public Kind kind() {
    return Kind.of(isWildcard() ? "Object" : name, Objects.toString(group, ""));
  }

  /** As for kubectl, the name of a kind in the core group means only that kind. */
  public boolean matches(Kind kind) {
    if (isWildcard()
        ? kind.info().extra() || (name.equals(OTHER.name) && !kind.info().isOther())
        : !name.equalsIgnoreCase(kind.apiName())) {
      return false;
    }
    String own = kind.info().group();
    if (group != null) {
      return own.equals(group) || (own.isEmpty() && Kind.named(kind.apiName()).isEmpty());
    }
    return own.isEmpty()
        || Kind.named(name).filter(listed -> listed.info().group().isEmpty()).isEmpty();
  }

  @Override
  public String toString() {
    return group == null || group.isEmpty() ? name : name + "." + group;
  }
}
