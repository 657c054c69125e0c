package io.holdfast.read.monitor;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.Interner;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects the outages of the backends that CI polls. A monitor may write one for each second, so
 * those that touch are joined.
 */
public final class BackendOutages {
  /** The key of a locator that names a backend. */
  public static final String KEY = "backend-disruption-name";

  private static final String BEGAN = "DisruptionBegan";

  /** origin counts a shorter outage as this long. */
  private static final Duration SHORTEST = Duration.ofSeconds(1);

  private record Outage(Instant from, Instant to, String message, int line) {}

  private final EvidenceBuilder builder;
  private final Map<String, NavigableMap<Instant, Outage>> byBackend = new HashMap<>();

  /** The outage of each backend that has no end yet. */
  private final Map<String, Outage> open = new HashMap<>();

  BackendOutages(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** Whether an item with this reason is an outage of the cluster, and not one of the sampler. */
  public static boolean isOutage(String reason) {
    return reason.equals(BEGAN);
  }

  /** The backend that a locator names; empty if none. Old locators name its connection apart. */
  static String backendOf(Interval entry) {
    String old = entry.key("disruption");
    return !entry.key(KEY).isEmpty() || old.isEmpty()
        ? entry.key(KEY)
        : entry.key("connection").isEmpty()
            ? old
            : old + "-" + entry.key("connection") + "-connections";
  }

  /**
   * Notes that the backend answered, or could not be asked. That ends an outage that has no end of
   * its own.
   */
  public void polled(String backend, Instant at) {
    outagesOf(backend);
    Outage began = open.get(backend);
    if (began != null && at.isAfter(began.from())) {
      open.remove(backend);
      add(backend, began.message(), began.from(), at, began.line());
    }
  }

  public void add(String backend, String message, Instant from, @Nullable Instant to, int line) {
    NavigableMap<Instant, Outage> outages = outagesOf(backend);
    if (to == null) {
      open.putIfAbsent(backend, new Outage(from, from, State.truncate(message), line));
    }
    Outage joined =
        new Outage(
            from,
            requireNonNull(Timestamps.later(from.plus(SHORTEST), to)),
            State.truncate(message),
            line);
    Map.Entry<Instant, Outage> before = outages.floorEntry(from);
    if (before != null && !before.getValue().to().isBefore(from)) {
      if (!before.getValue().to().isBefore(joined.to())) {
        return;
      }
      joined = until(before.getValue(), joined.to());
    }
    for (Map.Entry<Instant, Outage> next = outages.higherEntry(joined.from());
        next != null && !next.getKey().isAfter(joined.to());
        next = outages.higherEntry(joined.from())) {
      joined = until(joined, next.getValue().to());
      outages.remove(next.getKey());
    }
    if (outages.put(joined.from(), joined) == null) {
      builder.limits().changes(1, builder.entry().path());
    }
  }

  private static Outage until(Outage outage, Instant to) {
    return to.isAfter(outage.to())
        ? new Outage(outage.from(), to, outage.message(), outage.line())
        : outage;
  }

  private NavigableMap<Instant, Outage> outagesOf(String backend) {
    NavigableMap<Instant, Outage> known = byBackend.get(backend);
    if (known == null) {
      known = new TreeMap<>();
      byBackend.put(backend, known);
    }
    return known;
  }

  /** An outage that never ended lasted to the end of the run. */
  void endAll(Instant end) {
    List.copyOf(open.keySet()).forEach(backend -> polled(backend, end));
  }

  boolean isEmpty() {
    return byBackend.isEmpty();
  }

  /**
   * Adds the outages so far. If a rule needs it, a backend that has none is noted as up at {@code
   * polledAt}.
   */
  void flush(@Nullable Instant polledAt) {
    Interner messages = new Interner();
    new TreeMap<>(byBackend)
        .forEach(
            (backend, outages) -> {
              Subject subject = Subject.of(Kind.BACKEND, backend.replace('/', '_'));
              builder.limits().changes(-outages.size(), builder.entry().path());
              for (Outage outage : outages.values()) {
                State state =
                    messages.intern(new State(Names.FALSE, BEGAN, outage.message()), State.class);
                builder.add(
                    new Occurrence(
                        subject,
                        Names.AVAILABLE,
                        state,
                        outage.from(),
                        outage.to(),
                        Map.of(),
                        false,
                        builder.source(outage.line())));
              }
              if (outages.isEmpty() && polledAt != null && builder.kinds().names(Kind.BACKEND)) {
                builder.add(
                    new Occurrence(
                        subject,
                        Names.AVAILABLE,
                        State.of(Names.TRUE),
                        polledAt,
                        polledAt,
                        Map.of(),
                        false,
                        builder.source(0)));
              }
            });
    byBackend.clear();
    open.clear();
  }
}
