package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What to read from a live cluster. {@code invariants/knowledge/watch.yaml} holds the data and
 * explains each field.
 */
public record WatchKnowledge(
    List<String> openShiftKinds,
    List<String> factKinds,
    List<String> explainKinds,
    Map<String, List<String>> derivedFrom,
    Map<String, String> foundIn,
    List<String> usualKinds,
    Pattern builtInGroups,
    Pattern platformGroups,
    Map<String, String> labelSelectors,
    Map<String, List<String>> fields,
    List<String> unwantedKeys,
    List<String> minorKeys) {
  private static final class Loaded {
    static final WatchKnowledge KNOWLEDGE = BuiltInData.read("watch.yaml", WatchKnowledge.class);
  }

  /** Loads the file on first use. */
  public static WatchKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }

  /** The patterns for a list of kinds in the file. Each means a kind of one API group. */
  public static List<KindPattern> patterns(List<String> names) {
    return names.stream()
        .map(name -> Kind.parse(name).orElseThrow())
        .map(kind -> new KindPattern(kind.apiName(), kind.info().group()))
        .toList();
  }
}
