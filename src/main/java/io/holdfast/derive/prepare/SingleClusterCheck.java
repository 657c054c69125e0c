package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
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
import java.util.function.BiConsumer;

/** Refuses evidence of two clusters or two CI jobs, whose merger would describe neither. */
public final class SingleClusterCheck {
  private SingleClusterCheck() {}

  private record Run(Coverage watch, FileEvidence file) {
    FileLocation source() {
      return watch.source();
    }
  }

  public static void require(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    Map<String, Identity> first = new HashMap<>();
    for (Identity identity : evidence.all(Identity.class).filter(Identity::isUnique).toList()) {
      Identity other = first.computeIfAbsent(identity.of(), of -> identity);
      if (!other.id().equals(identity.id())) {
        String ids = identity.of() + " " + other.id() + " and " + identity.id();
        throw refusal(other.source(), identity.source(), ids);
      }
    }
    requireLinkedReleases(evidence);
    requireOneTopology(evidence, knowledge);
    requireOneJob(evidence, knowledge);
  }

  private static void requireOneJob(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    List<Run> runs =
        evidence
            .files()
            .flatMap(file -> file.all(Coverage.class).map(watch -> new Run(watch, file)))
            .filter(run -> run.watch().extent().watchesAll())
            .sorted(Comparator.comparing(run -> run.watch().from()))
            .toList();
    Run lastToEnd = null;
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (lastToEnd != null
          && new Span(lastToEnd.watch().span().to(), run.watch().span().from())
              .longerThan(knowledge.longestGapInJob())) {
        throw refusal(
            lastToEnd.source(), run.source(), "their monitors ran too far apart for one job");
      }
      for (Run earlier : runs.subList(0, i)) {
        if (contradict(earlier, run, knowledge)) {
          throw refusal(
              earlier.source(),
              run.source(),
              "their monitors ran at the same time and saw different things");
        }
      }
      lastToEnd =
          lastToEnd == null || run.watch().to().isAfter(lastToEnd.watch().to()) ? run : lastToEnd;
    }
  }

  /** CI's metadata may contradict the cluster's topology. Two Infrastructure objects may not. */
  private static void requireOneTopology(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    List<Fact> own =
        ClusterFacts.in(evidence).filter(fact -> fact.key().equals(Facts.TOPOLOGY)).toList();
    for (Fact other : own) {
      Fact first = own.get(0);
      if (!knowledge
          .normalizeFact(Facts.TOPOLOGY, first.value())
          .equals(knowledge.normalizeFact(Facts.TOPOLOGY, other.value()))) {
        throw refusal(
            first.source(), other.source(), "topology " + first.value() + " and " + other.value());
      }
    }
  }

  /** Each run in one job is at the release of another run, or upgrades from it or to it. */
  private static void requireLinkedReleases(ClusterEvidence evidence) {
    Map<FileLocation, Set<String>> named = new LinkedHashMap<>();
    for (Fact fact : evidence.all(Fact.class).toList()) {
      if (fact.key().equals(Facts.RELEASE) || fact.key().equals(Facts.FROM_VERSION)) {
        String release = Objects.toString(Versions.release(fact.value()));
        named.computeIfAbsent(fact.source(), source -> new TreeSet<>()).add(release);
      }
    }
    Set<String> linked = new TreeSet<>(named.values().stream().findFirst().orElse(Set.of()));
    for (int round = 0; round < named.size(); round++) {
      named.values().stream()
          .filter(releases -> !Collections.disjoint(releases, linked))
          .forEach(linked::addAll);
    }
    named.forEach(
        (source, releases) -> {
          if (!linked.containsAll(releases)) {
            String both = String.join(", ", linked) + " and " + String.join(", ", releases);
            throw refusal(named.keySet().iterator().next(), source, "releases " + both);
          }
        });
  }

  /** Whether two complete files of the same time differ too much to come from one monitor. */
  private static boolean contradict(Run a, Run b, OpenShiftKnowledge knowledge) {
    Span shared = a.watch().span().intersect(b.watch().span());
    if (!shared.longerThan(knowledge.sameChangeWithin())) {
      return false;
    }
    if (a.source().line() > 0 && b.source().line() > 0) {
      // Both logs state their monitor's exact start and stop.
      return !a.watch().span().equals(b.watch().span());
    }
    Map<String, NavigableSet<Instant>> ofA = onsets(a.file(), shared, knowledge);
    Map<String, NavigableSet<Instant>> ofB = onsets(b.file(), shared, knowledge);
    Duration slack = knowledge.sameChangeWithin();
    return mostlyMissing(ofA, ofB, slack) && mostlyMissing(ofB, ofA, slack);
  }

  private static Map<String, NavigableSet<Instant>> onsets(
      FileEvidence file, Span within, OpenShiftKnowledge knowledge) {
    Map<String, NavigableSet<Instant>> onsets = new HashMap<>();
    BiConsumer<String, Instant> add =
        (key, time) -> onsets.computeIfAbsent(key, k -> new TreeSet<>()).add(time);
    for (Observation observation : file.observations()) {
      if (observation instanceof Change c
          && !c.state().value().equals(knowledge.normal(c.subject(), c.signal()))) {
        add.accept(c.subject() + " " + c.signal(), c.at());
      } else if (observation instanceof AbnormalSpan span && span.from() != null) {
        add.accept(span.subject() + " " + span.signal(), span.from());
      }
    }
    onsets.values().forEach(times -> times.removeIf(time -> !within.contains(Ticks.of(time))));
    return onsets;
  }

  private static boolean mostlyMissing(
      Map<String, NavigableSet<Instant>> these,
      Map<String, NavigableSet<Instant>> from,
      Duration slack) {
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
        ("%s and %s are not of one cluster and one CI job (%s). Give one at a time; judging many"
                + " runs is the job of 'holdfast fleet'")
            .formatted(one.path(), other.path(), why));
  }
}
