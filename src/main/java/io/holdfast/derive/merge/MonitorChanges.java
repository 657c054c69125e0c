package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Sorts the records of each signal into tracks, one for each file and kind of record, and merges
 * the tracks so that every change counts once.
 */
public final class MonitorChanges {
  private final DerivationContext context;
  private final Map<Subject, Map<String, List<List<Point>>>> tracks = new TreeMap<>();

  /** {@code vias} are the kinds of record to take, most direct first. */
  public MonitorChanges(DerivationContext context, List<Via> vias) {
    this.context = context;
    List<FileEvidence> files =
        context.evidence().files().sorted(Comparator.comparing(MonitorChanges::rank)).toList();
    for (Via via : vias) {
      files.forEach(file -> addChanges(file, via));
    }
    // Each key is a subject, a signal and the start of a run.
    Set<List<Object>> withInstants = new HashSet<>();
    for (Change change : context.all(Change.class).toList()) {
      MonitorRun run = context.runs().at(Ticks.of(change.at()));
      if (run != null && run.extent() == Extent.COMPLETE && change.via() != Via.STREAM) {
        withInstants.add(List.of(change.subject(), change.signal(), run.span().from()));
      }
    }
    files.forEach(file -> addSpans(file, withInstants));
  }

  /** Whole files before excerpts, and interval files before logs. */
  private static int rank(FileEvidence file) {
    boolean whole = file.hasCoverage(Extent.COMPLETE);
    return (whole ? 0 : 2) + (file.input().format() == InputFormat.INTERVALS ? 0 : 1);
  }

  Set<Subject> subjects() {
    return tracks.keySet();
  }

  public Set<String> signals(Subject subject) {
    return tracks.getOrDefault(subject, Map.of()).keySet();
  }

  /** Every change of one signal, once, in order. */
  public List<Point> changes(Subject subject, String signal) {
    List<Point> merged = List.of();
    for (List<Point> track :
        tracks.getOrDefault(subject, Map.of()).getOrDefault(signal, List.of())) {
      merged = PointMerger.merge(merged, track, context.tolerance());
    }
    return merged;
  }

  private void addChanges(FileEvidence file, Via via) {
    Map<List<Object>, List<Point>> ofFile = new HashMap<>();
    for (Change change :
        file.all(Change.class)
            .filter(c -> c.via() == via)
            .sorted(Comparator.comparing(Change::at))
            .toList()) {
      long at = Ticks.of(change.at());
      boolean restated = via == Via.RESTATEMENT || (via == Via.STREAM && change.previous() == null);
      long holds = change.until() == null ? at : Ticks.lastOf(change.until()) + 1;
      Role role = restated ? Role.RESTATED : Role.EDGE;
      Basis basis = Objects.requireNonNullElse(change.basis(), Basis.OBSERVED);
      Point point =
          new Point(
              at, change.state(), change.previous(), role, holds, basis, null, change.source());
      List<Point> track = track(ofFile, change.subject(), change.signal());
      if (via != Via.MONITOR || !PointMerger.repeats(track, point, context.tolerance())) {
        track.add(point);
      }
    }
  }

  /** A monitor computes its spans from its changes, so they add nothing if all those are there. */
  private void addSpans(FileEvidence file, Set<List<Object>> withInstants) {
    Map<List<Object>, List<Point>> ofFile = new HashMap<>();
    for (AbnormalSpan abnormal : file.all(AbnormalSpan.class).toList()) {
      Instant known = abnormal.from() != null ? abnormal.from() : abnormal.to();
      MonitorRun run =
          known == null ? context.runs().last().orElse(null) : context.runs().at(Ticks.of(known));
      if (run != null
          && !withInstants.contains(
              List.of(abnormal.subject(), abnormal.signal(), run.span().from()))) {
        addSpan(abnormal, run, track(ofFile, abnormal.subject(), abnormal.signal()));
      }
    }
    ofFile.values().forEach(track -> track.sort(Comparator.comparingLong(Point::at)));
  }

  private void addSpan(AbnormalSpan abnormal, MonitorRun run, List<Point> track) {
    long to = abnormal.to() == null ? run.span().to() : Ticks.of(abnormal.to());
    boolean guessed = abnormal.from() == null && abnormal.state().message() == null;
    if (!guessed) {
      long from = abnormal.from() == null ? run.span().from() : Ticks.of(abnormal.from());
      to = Math.max(from, to);
      Role role = abnormal.from() == null ? Role.READ : Role.EDGE;
      track.add(
          Point.of(from, abnormal.state(), role, Basis.OBSERVED, abnormal.source()).holding(to));
    }
    if (abnormal.to() != null) {
      String after = Names.opposite(abnormal.state().value());
      after =
          after != null ? after : context.knowledge().normal(abnormal.subject(), abnormal.signal());
      // A span that ends with the file may have been closed only because the monitor stopped.
      boolean unsure =
          after == null || (run.isWhole() && Ticks.lastOf(abnormal.to()) + 1 >= run.span().to());
      Role role = unsure ? Role.LOST : guessed ? Role.GUESSED : Role.EDGE;
      track.add(
          Point.of(
              to, State.of(Objects.toString(after, "")), role, Basis.OBSERVED, abnormal.source()));
    }
  }

  private List<Point> track(Map<List<Object>, List<Point>> ofFile, Subject subject, String signal) {
    return ofFile.computeIfAbsent(
        List.of(subject, signal),
        key -> {
          List<Point> track = new ArrayList<>();
          tracks
              .computeIfAbsent(subject, s -> new TreeMap<>())
              .computeIfAbsent(signal, s -> new ArrayList<>())
              .add(track);
          return track;
        });
  }
}
