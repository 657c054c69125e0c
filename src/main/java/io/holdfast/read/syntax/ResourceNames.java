package io.holdfast.read.syntax;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.Locale;
import java.util.Optional;

/** The names that oc and its users have for kinds and objects. */
public final class ResourceNames {
  /** The shape of an object's name. */
  public static final String NAME = "[a-z0-9][a-z0-9.+_-]*+";

  private ResourceNames() {}

  /** Parses a kind's name in any letter case: short, plural, or with its API group. */
  public static Optional<Kind> kind(String word) {
    String name = word.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "").replaceFirst("s$", "");
    return Kind.all().stream()
        .filter(kind -> kind.info().shortNames().contains(name))
        .findFirst()
        .or(() -> Kind.withPrefix(name));
  }

  /** Parses {@code kind/name}, {@code kind/namespace/name}, or an operator's name. */
  public static Optional<Subject> subject(String text) {
    int slash = text.indexOf('/');
    if (text.isBlank()) {
      return Optional.empty();
    }
    if (slash < 0) {
      boolean version =
          text.equals("version") || Kind.CLUSTER_VERSION.equals(kind(text).orElse(null));
      return Optional.of(version ? Subject.CLUSTER_VERSION : Subject.operator(text));
    }
    return kind(text.substring(0, slash))
        .flatMap(kind -> Subject.parse(kind.prefix() + text.substring(slash)));
  }

  /** A placeholder name for the Nth nameless object of a paste. No real name has parentheses. */
  public static String unnamed(int number) {
    return number == 1 ? "(unnamed)" : "(unnamed " + number + ")";
  }

  /** Whether a text begins with a kind that is judged, a slash and a name. */
  public static boolean isId(String text) {
    return text.contains("/") && subject(text).isPresent();
  }
}
