package io.holdfast.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A signal whose value is a field of the object.
 *
 * @param paths the first of these fields that the object has gives the value
 * @param fallback the value if it has none of them; null if the signal is then not recorded
 */
public record FieldSignal(String name, List<List<Step>> paths, @Nullable String fallback) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.([\\w-]++)|\\[(\\d{1,4})\\]|\\[['\"]([^'\"]++)['\"]\\]|\\[(\\w++)=([^\\]]++)\\]");
  private static final Pattern PATH = Pattern.compile("\\.?(?:metadata|spec|status)[.\\[].++");

  /** One step down into an object. */
  public sealed interface Step {}

  public record Key(String key) implements Step {}

  public record Index(int index) implements Step {}

  /** The first item of a list in which a key has a value. */
  public record Where(String key, String value) implements Step {}

  /**
   * Parses {@code PATH // PATH // VALUE}, of which only the first path is required. Throws {@link
   * IllegalArgumentException} with a message for the user.
   */
  public static FieldSignal parse(String name, String text) {
    List<String> parts = Stream.of(text.split("//", -1)).map(String::strip).toList();
    String last = parts.get(parts.size() - 1);
    boolean hasFallback = parts.size() > 1 && last.matches("\\w++|\\d[\\w.]*+");
    return new FieldSignal(
        name,
        parts.subList(0, parts.size() - (hasFallback ? 1 : 0)).stream()
            .map(FieldSignal::steps)
            .toList(),
        hasFallback ? last : null);
  }

  private static List<Step> steps(String path) {
    String dotted = path.startsWith(".") ? path : "." + path;
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(dotted);
    int end = 0;
    while (step.region(end, dotted.length()).lookingAt()) {
      end = step.end();
      if (step.group(2) != null) {
        steps.add(new Index(Integer.parseInt(step.group(2))));
      } else if (step.group(4) != null) {
        steps.add(new Where(step.group(4), step.group(5)));
      } else {
        steps.add(new Key(step.group(step.group(1) != null ? 1 : 3)));
      }
    }
    if (end < dotted.length() || !PATH.matcher(path).matches()) {
      throw new IllegalArgumentException(
          "'"
              + path
              + "' is not a path under metadata, spec or status, such as status.version,"
              + " spec.ports[0].port or status.versions[name=operator].version");
    }
    return steps;
  }

  /** The keys on the way to its fields. */
  public Stream<String> keys() {
    return paths.stream()
        .flatMap(List::stream)
        .flatMap(step -> step instanceof Key key ? Stream.of(key.key()) : Stream.empty());
  }

  /** Spells a boolean as a condition's status is spelled, and leaves other text as it is. */
  public static String spelled(String value) {
    return value.equalsIgnoreCase(Names.TRUE)
        ? Names.TRUE
        : value.equalsIgnoreCase(Names.FALSE) ? Names.FALSE : value;
  }
}
