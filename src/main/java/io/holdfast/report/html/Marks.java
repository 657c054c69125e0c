package io.holdfast.report.html;

import static java.util.Objects.requireNonNull;

import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import io.holdfast.replay.Episode;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All incidents of a check, as the timeline marks them: for each lane, the worst first. */
final class Marks {
  static final Marks NONE = new Marks(List.of(), List.of());

  /** The label of the field that says where an incident was read. */
  static final String SOURCE = "at";

  private record Place(Incident incident, int index) {}

  private final Map<String, List<Incident>> byLane = new HashMap<>();
  private final Map<Subject, IdentityHashMap<Violation, Place>> places = new HashMap<>();

  private final Map<String, List<Episode>> effects;

  /**
   * {@code replayed} holds the episodes that a what-if concerns, if the check is of its outcome.
   */
  Marks(List<Result> results, List<Episode> replayed) {
    this.effects =
        replayed.stream()
            .filter(episode -> episode.answer() != Episode.Answer.KEPT)
            .collect(Collectors.groupingBy(episode -> episode.subject().id()));
    for (List<Incident> ofSubject : Incident.bySubject(results, Integer.MAX_VALUE)) {
      byLane.put(ofSubject.get(0).subject().id(), ofSubject);
      IdentityHashMap<Violation, Place> inLane = new IdentityHashMap<>();
      places.put(ofSubject.get(0).subject(), inLane);
      for (int i = 0; i < ofSubject.size(); i++) {
        Place place = new Place(ofSubject.get(i), i);
        place.incident().rules().forEach(rule -> inLane.put(rule.violation(), place));
      }
    }
  }

  List<Incident> of(Lane lane) {
    return byLane.getOrDefault(lane.id(), List.of());
  }

  List<Episode> effectsOn(Lane lane) {
    return effects.getOrDefault(lane.id(), List.of());
  }

  /** The same incident with all its rules, of which a list may have left some out. */
  Incident whole(Incident listed) {
    return placeOf(listed).incident();
  }

  /** Its index among the marks of its lane. */
  int indexOf(Incident incident) {
    return placeOf(incident).index();
  }

  private Place placeOf(Incident incident) {
    return requireNonNull(requireNonNull(places.get(incident.subject())).get(incident.first()));
  }

  /** An incident's labelled lines, without its {@link #sources}. */
  static List<Map.Entry<String, String>> details(Incident incident, int messageLines, int width) {
    return IncidentDetails.fields(incident, messageLines, width).stream()
        .filter(line -> !line.getKey().equals(SOURCE))
        .toList();
  }

  /** Two conditions that change together are one incident, and are read from two lines. */
  static List<FileLocation> sources(Incident incident) {
    return incident.rules().stream()
        .flatMap(rule -> Stream.ofNullable(rule.violation().source()))
        .distinct()
        .toList();
  }
}
