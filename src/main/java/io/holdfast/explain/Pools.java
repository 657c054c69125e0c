package io.holdfast.explain;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.recording.History;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the state of each MachineConfigPool. Without its object, its operator tells the most. */
record Pools(ClusterState now) {
  private static final Pattern UNDER_WAY =
      Pattern.compile("(\\d{1,9}) \\(ready \\d++\\) out of (\\d{1,9}) nodes are updating");
  private static final Pattern DONE = Pattern.compile("all (\\d{1,9}) nodes are at latest");
  private static final Pattern NOT_READY =
      Pattern.compile(
          "[Pp]ool (\\S++) is not ready, retrying\\. Status: \\(pool degraded: (true|false) total:"
              + " (\\d{1,9}), ready \\d++, updated: (\\d{1,9})");

  List<Pool> find() {
    Subject operator = now.recording().knowledge().nodes().operator();
    FileLocation source = now.state(operator, Names.VERSION).map(Segment::source).orElse(null);
    Map<String, Pool> pools = new TreeMap<>();
    now.details(operator)
        .forEach(
            (key, text) -> {
              if (key.startsWith(DetailKeys.EXTENSION)) {
                ofExtension(key.substring(DetailKeys.EXTENSION.length()), text, source)
                    .ifPresent(pool -> pools.put(pool.name(), pool));
              }
            });
    now.symptom(operator, Names.DEGRADED, Names.TRUE)
        .ifPresent(
            fault ->
                NOT_READY
                    .matcher(fault.message())
                    .results()
                    .forEach(
                        found -> {
                          Pool told = pools.get(found.group(1));
                          if (told == null || told.total() == null) {
                            pools.put(
                                found.group(1),
                                new Pool(
                                    found.group(1),
                                    Integer.valueOf(found.group(4)),
                                    Integer.valueOf(found.group(3)),
                                    true,
                                    found.group(2).equals("true"),
                                    false,
                                    null,
                                    told == null ? fault.message() : told.message(),
                                    fault.source()));
                          }
                        }));
    now.all(Kind.MACHINE_CONFIG_POOL).stream()
        .map(History::subject)
        .filter(pool -> now.state(pool, Names.DEGRADED).isPresent())
        .forEach(pool -> pools.put(pool.name(), ofObject(pool)));
    return List.copyOf(pools.values());
  }

  private static Optional<Pool> ofExtension(
      String name, String text, @Nullable FileLocation source) {
    Matcher found = UNDER_WAY.matcher(text);
    if (found.lookingAt()) {
      return Optional.of(
          new Pool(
              name,
              Integer.valueOf(found.group(1)),
              Integer.valueOf(found.group(2)),
              true,
              false,
              false,
              null,
              "",
              source));
    }
    if (found.usePattern(DONE).lookingAt()) {
      return Optional.of(
          new Pool(
              name,
              Integer.valueOf(found.group(1)),
              Integer.valueOf(found.group(1)),
              false,
              false,
              false,
              null,
              "",
              source));
    }
    return text.startsWith("pool is degraded")
        ? Optional.of(new Pool(name, null, null, false, true, false, null, text, source))
        : Optional.empty();
  }

  private Pool ofObject(Subject pool) {
    Map<String, String> details = now.details(pool);
    Optional<Symptom> degraded = now.symptom(pool, Names.DEGRADED, Names.TRUE);
    Optional<Symptom> updating = now.symptom(pool, "Updating", Names.TRUE);
    Optional<Symptom> telling = degraded.or(() -> updating);
    return new Pool(
        pool.name(),
        count(details.get(DetailKeys.UPDATED_MACHINES)),
        count(details.get(DetailKeys.MACHINES)),
        updating.isPresent(),
        degraded.isPresent(),
        details.containsKey(DetailKeys.PAUSED),
        telling.map(Symptom::since).orElse(null),
        degraded.map(Symptom::message).orElse(""),
        telling
            .map(Symptom::source)
            .or(() -> now.state(pool, Names.DEGRADED).map(Segment::source))
            .orElse(null));
  }

  private static @Nullable Integer count(@Nullable String text) {
    return text != null && text.matches("\\d{1,9}") ? Integer.valueOf(text) : null;
  }
}
