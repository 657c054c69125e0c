package io.holdfast.explain;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds each MachineConfigPool's state, from its object or else from its operator's status. */
record Pools(ClusterState now) {
  private static final Pattern UPDATING =
      Pattern.compile("(\\d{1,9}) \\(ready \\d++\\) out of (\\d{1,9}) nodes are updating");
  private static final Pattern DONE = Pattern.compile("all (\\d{1,9}) nodes are at latest");
  private static final Pattern NOT_READY =
      Pattern.compile(
          "[Pp]ool (\\S++) is not ready, retrying\\. Status: \\(pool degraded: (true|false) total:"
              + " (\\d{1,9}), ready \\d++, updated: (\\d{1,9})");

  List<Pool> find() {
    Subject operator = now.nodeKnowledge().operator();
    FileLocation source = now.source(operator, Names.VERSION);
    Map<String, Pool> pools = new TreeMap<>();
    for (Map.Entry<String, String> detail : now.details(operator).entrySet()) {
      if (detail.getKey().startsWith(DetailKeys.EXTENSION)) {
        String name = detail.getKey().substring(DetailKeys.EXTENSION.length());
        fromExtension(name, detail.getValue(), source).ifPresent(pool -> pools.put(name, pool));
      }
    }
    now.symptom(operator, Names.DEGRADED, Names.TRUE).ifPresent(fault -> addCounts(fault, pools));
    now.subjects(Kind.MACHINE_CONFIG_POOL).stream()
        .filter(pool -> now.state(pool, Names.DEGRADED).isPresent())
        .forEach(pool -> pools.put(pool.name(), fromObject(pool)));
    return List.copyOf(pools.values());
  }

  /** Reads one entry of the operator's {@code status.extension}. */
  private static Optional<Pool> fromExtension(
      String name, String text, @Nullable FileLocation source) {
    Matcher found = UPDATING.matcher(text);
    boolean updating = found.lookingAt();
    if (updating || found.usePattern(DONE).lookingAt()) {
      Integer updated = count(found.group(1));
      Integer total = updating ? count(found.group(2)) : updated;
      return Optional.of(new Pool(name, updated, total, updating, false, false, null, "", source));
    }
    return text.startsWith("pool is degraded")
        ? Optional.of(new Pool(name, null, null, false, true, false, null, text, source))
        : Optional.empty();
  }

  /** Reads the node counts in the operator's Degraded message, for the pools that have none. */
  private static void addCounts(Symptom fault, Map<String, Pool> pools) {
    for (MatchResult found : NOT_READY.matcher(fault.message()).results().toList()) {
      String name = found.group(1);
      boolean degraded = found.group(2).equals("true");
      Integer total = count(found.group(3));
      Integer updated = count(found.group(4));
      Pool known = pools.get(name);
      if (known == null || known.total() == null) {
        String message = known == null ? fault.message() : known.message();
        pools.put(
            name,
            new Pool(name, updated, total, true, degraded, false, null, message, fault.source()));
      }
    }
  }

  private Pool fromObject(Subject pool) {
    Map<String, String> details = now.details(pool);
    Optional<Symptom> degraded = now.symptom(pool, Names.DEGRADED, Names.TRUE);
    Optional<Symptom> updating = now.symptom(pool, "Updating", Names.TRUE);
    Optional<Symptom> main = degraded.or(() -> updating);
    return new Pool(
        pool.name(),
        count(details.get(DetailKeys.UPDATED_MACHINES)),
        count(details.get(DetailKeys.MACHINES)),
        updating.isPresent(),
        degraded.isPresent(),
        details.containsKey(DetailKeys.PAUSED),
        main.map(Symptom::since).orElse(null),
        degraded.map(Symptom::message).orElse(""),
        main.map(Symptom::source).orElse(now.source(pool, Names.DEGRADED)));
  }

  private static @Nullable Integer count(@Nullable String text) {
    return text != null && text.matches("\\d{1,9}") ? Integer.valueOf(text) : null;
  }
}
