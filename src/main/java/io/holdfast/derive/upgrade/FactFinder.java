package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the facts, for the whole recording and for each monitored window. */
public final class FactFinder {
  private static final Comparator<String> BY_VERSION =
      Comparator.<String, String>comparing(v -> v, (a, b) -> Versions.compare(a, b).orElse(0))
          .thenComparing(Comparator.naturalOrder());

  private final DerivationContext setting;
  private final Map<Subject, History> subjects;
  private final Upgrades upgrades;
  private final Map<String, String> stated = new TreeMap<>();

  public FactFinder(DerivationContext setting, Map<Subject, History> subjects, Upgrades upgrades) {
    this.setting = setting;
    this.subjects = subjects;
    this.upgrades = upgrades;
    // The cluster's own objects know better than CI. Of a job's phases, the last has the target.
    Set<Fact> own =
        setting.dossier().evidence().stream()
            .flatMap(FactFinder::ofClusterItself)
            .collect(Collectors.toSet());
    for (boolean objects : List.of(false, true)) {
      setting
          .dossier()
          .all(Fact.class)
          .filter(fact -> own.contains(fact) == objects)
          .forEach(
              fact ->
                  stated.merge(
                      fact.key(),
                      setting.knowledge().spelled(fact.key(), fact.value()),
                      FactFinder::better));
    }
    List<History> nodes =
        subjects.values().stream().filter(history -> history.subject().is(Kind.NODE)).toList();
    List<String> noted =
        nodes.stream()
            .map(node -> node.detail(DetailKeys.TOPOLOGY))
            .filter(topology -> !topology.isEmpty())
            .distinct()
            .toList();
    if (noted.size() == 1) {
      stated.putIfAbsent(Facts.TOPOLOGY, noted.get(0));
    }
    if (showsSingleNode() || isOnlyNode(nodes)) {
      stated.putIfAbsent(Facts.TOPOLOGY, "SingleReplica");
    }
  }

  /** The facts that come from the cluster's own objects. CI's come with an identity or a suite. */
  public static Stream<Fact> ofClusterItself(FileEvidence file) {
    boolean ofCi =
        file.observations().stream()
            .anyMatch(
                one ->
                    one instanceof SuiteRun
                        || (one instanceof Identity id
                            && (id.of().equals(Facts.TOPOLOGY) || id.of().equals(Facts.PLATFORM))));
    return ofCi
        ? Stream.empty()
        : file.all(Fact.class)
            .filter(fact -> fact.key().equals(Facts.TOPOLOGY) || fact.key().equals(Facts.PLATFORM));
  }

  public Facts facts() {
    List<Facts.RunFacts> phases =
        setting.phases().list().stream()
            .map(phase -> new Facts.RunFacts(phase.span(), within(phase.span())))
            .toList();
    return new Facts(within(Span.ALWAYS), phases);
  }

  private SortedMap<String, String> within(Span span) {
    List<Upgrade> inside =
        upgrades.list().stream().filter(upgrade -> upgrade.span().overlaps(span)).toList();
    List<Upgrade> telling = inside.isEmpty() ? upgrades.list() : inside;
    boolean none = inside.isEmpty() && !upgrades.isUnsure(span);
    SortedMap<String, String> facts = new TreeMap<>(stated);
    put(
        facts,
        Facts.TO_VERSION,
        Objects.requireNonNullElse(
            upgrades.history().currentVersion(),
            facts.getOrDefault(Facts.TO_VERSION, reported().max(BY_VERSION).orElse(""))));
    if (!telling.isEmpty()) {
      reported()
          .min(BY_VERSION)
          .filter(v -> !v.equals(facts.get(Facts.TO_VERSION)))
          .ifPresent(v -> facts.putIfAbsent(Facts.FROM_VERSION, v));
      put(facts, Facts.FROM_VERSION, telling.get(0).fromVersion());
      put(facts, Facts.TO_VERSION, telling.get(telling.size() - 1).toVersion());
    } else if (none) {
      facts.remove(Facts.FROM_VERSION);
    }
    LocalDate date =
        LocalDate.ofInstant(Ticks.instant(Math.min(span.to(), setting.end())), ZoneOffset.UTC);
    if (date.getYear() > FileEvidence.NO_YEAR + 1) {
      facts.put(Facts.DATE, date.toString());
    }
    Map<String, String> given = new TreeMap<>(setting.dossier().given().facts());
    given.replaceAll(setting.knowledge()::spelled);
    facts.putAll(given);
    put(facts, Facts.RELEASE, Versions.release(facts.get(Facts.TO_VERSION)));
    if (none) {
      facts.putAll(
          Map.of(
              Facts.UPGRADE_COUNT,
              "0",
              Facts.UPGRADE_KIND,
              Names.NONE,
              Facts.UPGRADE_RESULT,
              Names.NONE));
    } else if (!inside.isEmpty()) {
      Upgrade last = inside.get(inside.size() - 1);
      String from =
          inside.size() > 1 && last.fromVersion() != null
              ? last.fromVersion()
              : facts.get(Facts.FROM_VERSION);
      Upgrade.Result result =
          inside.stream().anyMatch(u -> u.result() == Upgrade.Result.FAILED)
              ? Upgrade.Result.FAILED
              : last.result();
      put(facts, Facts.UPGRADE_COUNT, String.valueOf(inside.size()));
      put(
          facts,
          Facts.UPGRADE_KIND,
          Versions.upgradeKind(
              from, facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE))));
      put(facts, Facts.UPGRADE_RESULT, result == null ? null : result.label());
    }
    facts.putAll(given);
    return facts;
  }

  /** The versions that the release's operators report last. */
  private Stream<String> reported() {
    return subjects.values().stream()
        .filter(history -> setting.knowledge().operator(history.subject()).isPresent())
        .flatMap(history -> history.signal(Names.VERSION).last().stream())
        .map(Segment::value)
        .filter(version -> Versions.release(version) != null);
  }

  /** Whether a listing has one node, which is master and worker, and no pool counts more. */
  private boolean isOnlyNode(List<History> nodes) {
    if (nodes.size() != 1 || nodes.get(0).detail(DetailKeys.LISTED).isEmpty()) {
      return false;
    }
    return List.of(nodes.get(0).detail(DetailKeys.ROLES).split(",", -1))
            .containsAll(List.of("master", "worker"))
        && subjects.values().stream()
            .allMatch(pool -> pool.detail(DetailKeys.MACHINES).matches("[01]?"));
  }

  private boolean showsSingleNode() {
    OpenShiftKnowledge.MessageHint sign = setting.knowledge().singleNode();
    return setting.snapshots().current(sign.subject()).stream()
        .flatMap(placed -> placed.snapshot().readings().stream())
        .anyMatch(
            r ->
                r.signal().equals(sign.condition())
                    && Objects.toString(r.state().message(), "").contains(sign.messageContains()));
  }

  private static String better(String earlier, String later) {
    return Versions.compare(earlier, later).orElse(0) > 0 ? earlier : later;
  }

  private static void put(Map<String, String> facts, String key, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      facts.put(key, value);
    }
  }
}
