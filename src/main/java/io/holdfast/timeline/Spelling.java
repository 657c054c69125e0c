package io.holdfast.timeline;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Suggests corrections for mistyped names. */
public final class Spelling {
  private static final int LONGEST_WORD = 200;

  private Spelling() {}

  /** The known word of which this one is probably a typo; empty if this one is known itself. */
  public static Optional<String> nearMiss(String word, Collection<String> known) {
    return known.contains(word)
        ? Optional.empty()
        : nearest(word, known, word.length() < 9 ? 1 : 2);
  }

  /** The end of an error message: a suggestion, or else the choices if they are few. */
  public static String hint(String word, Collection<String> known) {
    return nearest(word, known, Math.max(2, word.length() / 3))
        .map(Spelling::didYouMean)
        .orElse(
            known.isEmpty() || known.size() > 16
                ? ""
                : "; expected one of " + String.join(", ", known));
  }

  public static String didYouMean(String word) {
    return "; did you mean '" + word + "'?";
  }

  private static Optional<String> nearest(String word, Collection<String> known, int mostEdits) {
    if (word.length() > LONGEST_WORD) {
      return Optional.empty();
    }
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance();
    ToIntFunction<String> edits =
        other -> distance.apply(word.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    return known.stream()
        .filter(
            other ->
                Math.abs(other.length() - word.length()) <= mostEdits
                    && edits.applyAsInt(other) <= mostEdits)
        .min(Comparator.comparingInt(edits).thenComparing(Comparator.naturalOrder()));
  }
}
