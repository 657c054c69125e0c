package io.holdfast.derive.prepare;

import io.holdfast.derive.upgrade.FactFinder;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Refuses evidence of two clusters or two CI jobs, whose merger would describe neither. */
public final class SingleClusterCheck {
  private SingleClusterCheck() {}

  private record Run(Coverage watch, FileEvidence file) {}

  public static void require(ClusterEvidence dossier, OpenShiftKnowledge knowledge) {
    Map<String, Identity> first = new HashMap<>();
    for (Identity identity : dossier.all(Identity.class).toList()) {
      Identity other = first.computeIfAbsent(identity.of(), of -> identity);
      if (!other.id().equals(identity.id())) {
        throw refusal(
            other.source(),
            identity.source(),
            identity.of() + " " + other.id() + " and " + identity.id());
      }
    }
    requireLinkedReleases(dossier);
    requireOneTopology(dossier, knowledge);
    List<Run> runs =
        dossier.evidence().stream()
            .flatMap(
                file ->
                    file.all(Coverage.class)
                        .filter(w -> w.extent() == Extent.COMPLETE || w.extent() == Extent.SPANS)
                        .map(w -> new Run(w, file)))
            .sorted(Comparator.comparing(run -> run.watch().from()))
            .toList();
    Run reaching = null;
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (reaching != null
          && new Span(reaching.watch().span().to(), run.watch().span().from())
              .longerThan(knowledge.longestGapInJob())) {
        throw refusal(
            reaching.watch().source(),
            run.watch().source(),
            "their monitors ran too far apart for one job");
      }
      for (Run earlier : runs.subList(0, i)) {
        if (contradict(earlier, run, knowledge)) {
          throw refusal(
              earlier.watch().source(),
              run.watch().source(),
              "their monitors ran at the same time and saw different things");
        }
      }
      reaching =
          reaching == null || run.watch().to().isAfter(reaching.watch().to()) ? run : reaching;
    }
  }

  /** CI's word on the topology may differ from the cluster's own. Two Infrastructures may not. */
  private static void requireOneTopology(ClusterEvidence dossier, OpenShiftKnowledge knowledge) {
    List<Fact> own =
        dossier.evidence().stream()
            .flatMap(FactFinder::ofClusterItself)
            .filter(fact -> fact.key().equals(Facts.TOPOLOGY))
            .toList();
    for (Fact other : own) {
      Fact first = own.get(0);
      if (!knowledge
          .spelled(Facts.TOPOLOGY, first.value())
          .equals(knowledge.spelled(Facts.TOPOLOGY, other.value()))) {
        throw refusal(
            first.source(), other.source(), "topology " + first.value() + " and " + other.value());
      }
    }
  }

  /** Each phase of one job is at the release of another, or upgrades from it or to it. */
  private static void requireLinkedReleases(ClusterEvidence dossier) {
    Map<FileLocation, Set<String>> named = new LinkedHashMap<>();
    dossier
        .all(Fact.class)
        .filter(fact -> fact.key().equals(Facts.RELEASE) || fact.key().equals(Facts.FROM_VERSION))
        .forEach(
            fact ->
                named
                    .computeIfAbsent(fact.source(), source -> new TreeSet<>())
                    .add(Objects.toString(Versions.release(fact.value()))));
    Set<String> linked = new TreeSet<>(named.values().stream().findFirst().orElse(Set.of()));
    for (int round = 0; round < named.size(); round++) {
      named.values().stream()
          .filter(releases -> !Collections.disjoint(releases, linked))
          .forEach(linked::addAll);
    }
    named.forEach(
        (source, releases) -> {
          if (!linked.containsAll(releases)) {
            throw refusal(
                named.keySet().iterator().next(),
                source,
                "releases " + String.join(", ", linked) + " and " + String.join(", ", releases));
          }
        });
  }

  /** Whether two whole records of the same time have too little in common to be of one monitor. */
  private static boolean contradict(Run a, Run b, OpenShiftKnowledge knowledge) {
    Span shared = a.watch().span().intersect(b.watch().span());
    if (!shared.longerThan(knowledge.sameChangeWithin())) {
      return false;
    }
    if (a.watch().source().line() > 0 && b.watch().source().line() > 0) {
      // Both logs state their monitor's exact start and stop.
      return !a.watch().span().equals(b.watch().span());
    }
    Map<String, NavigableSet<Instant>> ofA = onsets(a.file(), shared, knowledge);
    Map<String, NavigableSet<Instant>> ofB = onsets(b.file(), shared, knowledge);
    return mostlyMissing(ofA, ofB, knowledge) && mostlyMissing(ofB, ofA, knowledge);
  }

  private static Map<String, NavigableSet<Instant>> onsets(
      FileEvidence file, Span within, OpenShiftKnowledge knowledge) {
    Map<String, NavigableSet<Instant>> onsets = new HashMap<>();
    for (Observation observation : file.observations()) {
      if (observation instanceof Change change
          && !change.state().value().equals(knowledge.normal(change.subject(), change.signal()))) {
        onsets
            .computeIfAbsent(change.subject() + " " + change.signal(), key -> new TreeSet<>())
            .add(change.at());
      } else if (observation instanceof AbnormalSpan spell && spell.from() != null) {
        onsets
            .computeIfAbsent(spell.subject() + " " + spell.signal(), key -> new TreeSet<>())
            .add(spell.from());
      }
    }
    onsets.values().forEach(times -> times.removeIf(time -> !within.contains(Ticks.of(time))));
    return onsets;
  }

  private static boolean mostlyMissing(
      Map<String, NavigableSet<Instant>> these,
      Map<String, NavigableSet<Instant>> from,
      OpenShiftKnowledge knowledge) {
    Duration slack = knowledge.sameChangeWithin();
    int balance = 0;
    for (Map.Entry<String, NavigableSet<Instant>> signal : these.entrySet()) {
      NavigableSet<Instant> others =
          from.getOrDefault(signal.getKey(), Collections.emptyNavigableSet());
      for (Instant time : signal.getValue()) {
        balance +=
            others.subSet(time.minus(slack), true, time.plus(slack), true).isEmpty() ? 1 : -1;
      }
    }
    return balance > 0;
  }

  private static BadInputException refusal(FileLocation one, FileLocation other, String why) {
    return new BadInputException(
        one.path()
            + " and "
            + other.path()
            + " are not of one cluster and one CI job ("
            + why
            + "). Give one at a time; judging many runs is the job of 'holdfast"
            + " fleet'");
  }
}
