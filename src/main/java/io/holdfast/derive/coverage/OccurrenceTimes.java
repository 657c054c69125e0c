package io.holdfast.derive.coverage;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Places the occurrences in time, and finds when each kind of them was watched. */
public final class OccurrenceTimes {
  /** An occurrence, and its span. */
  public record Placed(Occurrence occurrence, Span span) {
    public String signal() {
      return occurrence.signal();
    }

    public Segment segment(Basis basis) {
      return new Segment(span, occurrence.state(), basis, occurrence.source());
    }
  }

  private final DerivationContext context;
  private final List<GatherPeriod> dumps;
  private final Map<Kind, List<Occurrence>> byKind = new HashMap<>();
  private final List<KindCoverage> coverages = new ArrayList<>();

  /**
   * The last tick of the evidence. An alert that is active at the capture may be newer than all
   * else.
   */
  private final long capture;

  public OccurrenceTimes(DerivationContext context) {
    this.context = context;
    this.dumps =
        context
            .all(GatherPeriod.class)
            .sorted(Comparator.comparing(dump -> -dump.root().length()))
            .toList();
    long last = context.end() - 1;
    boolean open = !context.snapshots().isCaptureTimeKnown();
    for (FileEvidence file : context.evidence().evidence()) {
      for (Observation one : file.observations()) {
        if (one instanceof Occurrence seen) {
          byKind.computeIfAbsent(seen.subject().kind(), kind -> new ArrayList<>()).add(seen);
          Instant time = Timestamps.later(seen.from(), seen.to());
          last =
              open && time != null && !seen.timeGuessed() && !seen.signal().equals(Names.MAY_FIRE)
                  ? Math.max(last, Ticks.lastOf(time))
                  : last;
        } else if (one instanceof KindCoverage coverage) {
          coverages.add(coverage);
        }
      }
    }
    Instant given = context.evidence().given().capturedAt();
    this.capture =
        given != null
            ? Ticks.lastOf(given)
            : last < Ticks.BEGINNING ? Ticks.lastOf(TimePrecision.NOW) : last;
  }

  /** Whether any file has, or would have had, an occurrence of the kind. */
  public boolean isRecorded(Kind kind) {
    return byKind.containsKey(kind)
        || coverages.stream().anyMatch(one -> one.kind().equals(kind.apiName()));
  }

  /**
   * The occurrences of a kind, in time order. Those that a JUnit file repeats from a monitor's own
   * record are left out.
   */
  public List<Placed> of(Kind kind) {
    long lead = Ticks.of(context.knowledge().evidence().origin().suiteStartsUpTo());
    Truth recorded =
        Truth.during(
            coverages(kind)
                .filter(one -> one.from() != null)
                .map(one -> span(kind, one))
                .map(span -> new Span(span.from() - lead, span.to()))
                .toList());
    return byKind.getOrDefault(kind, List.of()).stream()
        .map(this::place)
        .filter(
            one ->
                recorded.at(one.span().from()) < 0
                    || one.occurrence().subject().is(Kind.STATIC_POD)
                    || !context.suites().isFromJunit(one.occurrence().source()))
        .sorted(Comparator.comparingLong(one -> one.span().from()))
        .toList();
  }

  private Placed place(Occurrence one) {
    if (one.from() != null && one.to() != null) {
      long from = Ticks.of(one.from());
      // An alert's end is its last sample, at which it was still active.
      long to = one.subject().is(Kind.ALERT) ? Ticks.lastOf(one.to()) + 1 : Ticks.of(one.to());
      return new Placed(one, new Span(from, Math.max(from + 1, to)));
    }
    long read = readAt(one.source());
    return new Placed(
        one, new Span(one.from() == null ? read : Math.min(read, Ticks.of(one.from())), read + 1));
  }

  /** When a file was written: with its dump, if that ended before the capture. */
  private long readAt(FileLocation source) {
    return dumps.stream()
        .filter(dump -> source.path().startsWith(dump.root()))
        .findFirst()
        .map(dump -> Math.min(capture, Ticks.lastOf(dump.to())))
        .orElse(capture);
  }

  private Stream<KindCoverage> coverages(Kind kind) {
    return coverages.stream().filter(one -> one.kind().equals(kind.apiName()));
  }

  private Span span(Kind kind, KindCoverage coverage) {
    if (coverage.from() != null && coverage.to() != null) {
      return Span.closed(coverage.from(), coverage.to());
    }
    long read = readAt(coverage.source());
    boolean ofEvents = kind.equals(Kind.REPEATED_EVENT) || kind.equals(Kind.STATIC_POD);
    return new Span(
        read - (ofEvents ? Ticks.of(context.knowledge().eventsLiveFor()) : 0), read + 1);
  }

  /**
   * A signal with one value for all the time in which an occurrence of the kind would be on record.
   */
  public Signal whileWatched(Kind kind, String value, Basis basis) {
    List<KindCoverage> all = coverages(kind).toList();
    State state = new State(value, "", "");
    return new Signal(
        Truth.during(all.stream().map(one -> span(kind, one)).toList()).spans(Truth.SURE).stream()
            .map(
                span ->
                    new Segment(
                        span,
                        state,
                        basis,
                        all.stream()
                            .filter(one -> span(kind, one).overlaps(span))
                            .findFirst()
                            .orElseThrow()
                            .source()))
            .toList());
  }

  /**
   * The window "capture" of what was last known just before a tick. It is unknown if that was long
   * ago.
   */
  public Truth captureBefore(long knownUntil) {
    boolean recent = knownUntil + Ticks.of(context.knowledge().sameCaptureWithin()) > capture;
    return recent
        ? Truth.during(Span.tick(knownUntil - 1))
        : Truth.during(Span.tick(capture)).atMost(Truth.UNKNOWN);
  }

  /** The first tick after the evidence, the occurrences included. */
  public long end() {
    return capture + 1;
  }
}
