package io.holdfast.evidence;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the user states on the command line, to add to the inputs or to override them. */
public record UserOverrides(
    Map<String, String> facts,
    boolean assumeUpgrade,
    @Nullable Integer year,
    @Nullable Instant capturedAt) {
  public static final UserOverrides NOTHING = new UserOverrides(Map.of(), false, null, null);

  public UserOverrides {
    facts = Collections.unmodifiableSortedMap(new TreeMap<>(facts));
  }

  /** Returns these overrides, with the unset values taken from another. */
  public UserOverrides orElse(UserOverrides other) {
    Map<String, String> all = new TreeMap<>(other.facts);
    all.putAll(facts);
    return new UserOverrides(
        all,
        assumeUpgrade || other.assumeUpgrade,
        year != null ? year : other.year,
        capturedAt != null ? capturedAt : other.capturedAt);
  }
}
