package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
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
  private final DerivationContext setting;
  private final Map<Subject, Map<String, List<List<Point>>>> tracks = new TreeMap<>();

  /** {@code vias} are the kinds of record to take, most direct first. */
  public MonitorChanges(DerivationContext setting, List<Via> vias) {
    this.setting = setting;
    List<FileEvidence> files =
        setting.dossier().evidence().stream()
            .sorted(Comparator.comparing(MonitorChanges::rank))
            .toList();
    for (Via via : vias) {
      files.forEach(file -> addChanges(file, via));
    }
    // Each a subject, a signal and the start of a phase.
    Set<List<Object>> withInstants = new HashSet<>();
    for (Change change : setting.dossier().all(Change.class).toList()) {
      MonitorRuns.MonitorRun phase = setting.phases().at(Ticks.of(change.at()));
      if (phase != null && phase.extent() == Extent.COMPLETE && change.via() != Via.STREAM) {
        withInstants.add(List.of(change.subject(), change.signal(), phase.span().from()));
      }
    }
    files.forEach(file -> addSpells(file, withInstants));
  }

  /** Whole files before excerpts, and interval files before logs. */
  private static int rank(FileEvidence file) {
    boolean whole = file.all(Coverage.class).anyMatch(watch -> watch.extent() == Extent.COMPLETE);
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
      merged = PointMerger.merge(merged, track, setting.tolerance());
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
      Point point =
          new Point(
              at,
              change.state(),
              change.previous(),
              restated ? Role.RESTATED : Role.EDGE,
              holds,
              Objects.requireNonNullElse(change.basis(), Basis.OBSERVED),
              null,
              change.source());
      List<Point> track = track(ofFile, change.subject(), change.signal());
      if (via != Via.MONITOR || !PointMerger.repeats(track, point, setting.tolerance())) {
        track.add(point);
      }
    }
  }

  /** A monitor computes its spells from its instants, so they add nothing where those are whole. */
  private void addSpells(FileEvidence file, Set<List<Object>> withInstants) {
    Map<List<Object>, List<Point>> ofFile = new HashMap<>();
    for (AbnormalSpan spell : file.all(AbnormalSpan.class).toList()) {
      Instant known = spell.from() != null ? spell.from() : spell.to();
      MonitorRuns.MonitorRun phase =
          known == null
              ? setting.phases().last().orElse(null)
              : setting.phases().at(Ticks.of(known));
      if (phase != null
          && !withInstants.contains(
              List.of(spell.subject(), spell.signal(), phase.span().from()))) {
        addSpell(spell, phase, track(ofFile, spell.subject(), spell.signal()));
      }
    }
    ofFile.values().forEach(track -> track.sort(Comparator.comparingLong(Point::at)));
  }

  private void addSpell(AbnormalSpan spell, MonitorRuns.MonitorRun phase, List<Point> track) {
    long to = spell.to() == null ? phase.span().to() : Ticks.of(spell.to());
    boolean guessed = spell.from() == null && spell.state().message() == null;
    if (!guessed) {
      long from = spell.from() == null ? phase.span().from() : Ticks.of(spell.from());
      to = Math.max(from, to);
      track.add(
          Point.of(
                  from,
                  spell.state(),
                  spell.from() == null ? Role.READ : Role.EDGE,
                  Basis.OBSERVED,
                  spell.source())
              .holding(to));
    }
    if (spell.to() != null) {
      String after = Names.opposite(spell.state().value());
      after = after != null ? after : setting.knowledge().normal(spell.subject(), spell.signal());
      // A spell that ends with the file may only have been closed because the monitor stopped.
      boolean unsure =
          after == null || (phase.isWhole() && Ticks.lastOf(spell.to()) + 1 >= phase.span().to());
      Role role = unsure ? Role.LOST : guessed ? Role.GUESSED : Role.EDGE;
      track.add(
          Point.of(
              to, State.of(Objects.toString(after, "")), role, Basis.OBSERVED, spell.source()));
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
