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

  /** Parses the name of a listed kind in any letter case: short, plural, or with its API group. */
  public static Optional<Kind> kind(String word) {
    String[] parts = word.toLowerCase(Locale.ROOT).split("\\.", 2);
    String singular = parts[0].replaceFirst("s$", "");
    String group = parts.length == 1 ? "" : parts[1].replaceFirst("^v\\d\\w*+(\\.|$)", "");
    return Kind.all().stream()
        .filter(
            kind ->
                kind.info().shortNames().contains(parts[0])
                    || kind.info().shortNames().contains(singular))
        .findFirst()
        .or(() -> Kind.named(singular))
        .filter(
            kind ->
                kind.info().group().startsWith(group)
                    || Kind.of(kind.apiName(), group).equals(kind));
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
    String word = text.substring(0, slash);
    Optional<Kind> kind =
        kind(word).or(() -> Kind.parse(word).filter(other -> Kind.mistypedAs(word).isEmpty()));
    return kind.filter(known -> !known.info().secret())
        .flatMap(known -> Subject.parse(known.storedName() + text.substring(slash)));
  }

  /** A placeholder name for the Nth nameless object of a paste. No real name has parentheses. */
  public static String unnamed(int number) {
    return number == 1 ? "(unnamed)" : "(unnamed " + number + ")";
  }

  /** Whether a text begins with a listed kind, a slash and a name. */
  public static boolean isId(String text) {
    return text.contains("/")
        && kind(text.substring(0, text.indexOf('/'))).isPresent()
        && subject(text).isPresent();
  }
}
