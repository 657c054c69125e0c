package io.holdfast.read.syntax;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The names that oc and its users have for kinds and objects. */
public final class ResourceNames {
  /** The shape of an object's name. */
  public static final String NAME = "[a-z0-9][a-z0-9.+_-]*+";

  /** What {@code oc get} takes besides the kinds that can be subjects. */
  private static final List<String> NO_KINDS = List.of("all", "ev", "event");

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

  /**
   * The same for any kind. One that is not listed is taken to be the singular of the word, in lower
   * case.
   */
  public static Optional<Kind> anyKind(String word) {
    String[] parts = word.toLowerCase(Locale.ROOT).split("\\.", 2);
    String singular =
        parts[0]
            .replaceFirst("ies$", "y")
            .replaceFirst("(?<=ss|x|sh|tch|eus|tus)es$|(?<![su]|[ds]i)s$", "");
    String group = parts.length == 1 ? "" : parts[1].replaceFirst("^v\\d\\w*+(\\.|$)", "");
    return kind(word)
        .or(
            () ->
                NO_KINDS.contains(singular)
                    ? Optional.empty()
                    : Kind.parse(singular + (group.isEmpty() ? "" : "." + group)));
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

  /** Whether a text is a listed kind, a slash and a name. */
  public static boolean isId(String text) {
    return text.matches("[\\w.]++(/" + NAME + "){1,2}")
        && kind(text.substring(0, text.indexOf('/'))).isPresent()
        && subject(text).isPresent();
  }
}
