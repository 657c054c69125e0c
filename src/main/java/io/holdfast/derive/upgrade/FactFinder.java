package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.prepare.ClusterFacts;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Fact;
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

  private final DerivationContext context;
  private final Map<Subject, History> subjects;
  private final Upgrades upgrades;
  private final Map<String, String> stated = new TreeMap<>();

  public FactFinder(DerivationContext context, Map<Subject, History> subjects, Upgrades upgrades) {
    this.context = context;
    this.subjects = subjects;
    this.upgrades = upgrades;
    // The cluster's own objects override CI's metadata. A job's last run has the target version.
    Set<Fact> own = ClusterFacts.in(context.evidence()).collect(Collectors.toSet());
    for (Fact fact : context.all(Fact.class).sorted(Comparator.comparing(own::contains)).toList()) {
      String value = context.knowledge().normalizeFact(fact.key(), fact.value());
      stated.merge(fact.key(), value, FactFinder::better);
    }
    List<History> nodes =
        subjects.values().stream().filter(history -> history.subject().is(Kind.NODE)).toList();
    List<String> annotated =
        nodes.stream()
            .map(node -> node.detail(DetailKeys.TOPOLOGY))
            .filter(topology -> !topology.isEmpty())
            .distinct()
            .toList();
    if (annotated.size() == 1) {
      stated.putIfAbsent(Facts.TOPOLOGY, annotated.get(0));
    }
    if (showsSingleNode() || isOnlyNode(nodes)) {
      stated.putIfAbsent(Facts.TOPOLOGY, "SingleReplica");
    }
  }

  public Facts facts() {
    List<Facts.MonitorRunFacts> runs =
        context.runs().stream()
            .map(run -> new Facts.MonitorRunFacts(run.span(), within(run.span())))
            .toList();
    return new Facts(within(Span.ALWAYS), runs);
  }

  private SortedMap<String, String> within(Span span) {
    List<Upgrade> inside =
        upgrades.list().stream().filter(upgrade -> upgrade.span().overlaps(span)).toList();
    List<Upgrade> relevant = inside.isEmpty() ? upgrades.list() : inside;
    boolean none = inside.isEmpty() && !upgrades.isUnsure(span);
    SortedMap<String, String> facts = new TreeMap<>(stated);
    String target = facts.getOrDefault(Facts.TO_VERSION, reported().max(BY_VERSION).orElse(""));
    put(
        facts,
        Facts.TO_VERSION,
        Objects.requireNonNullElse(upgrades.history().currentVersion(), target));
    if (!relevant.isEmpty()) {
      Upgrade latest = relevant.get(relevant.size() - 1);
      // While an upgrade runs, every operator on record may still have the old version.
      String newVersion =
          latest.open() && latest.toVersion() != null
              ? latest.toVersion()
              : facts.get(Facts.TO_VERSION);
      reported()
          .min(BY_VERSION)
          .filter(v -> !v.equals(newVersion))
          .ifPresent(v -> facts.putIfAbsent(Facts.FROM_VERSION, v));
      put(facts, Facts.FROM_VERSION, relevant.get(0).fromVersion());
      put(facts, Facts.TO_VERSION, latest.toVersion());
    } else if (none || target.equals(facts.get(Facts.FROM_VERSION))) {
      facts.remove(Facts.FROM_VERSION);
    }
    LocalDate date =
        LocalDate.ofInstant(Ticks.instant(Math.min(span.to(), context.end())), ZoneOffset.UTC);
    if (date.getYear() > FileEvidence.NO_YEAR + 1) {
      facts.put(Facts.DATE, date.toString());
    }
    Map<String, String> given = new TreeMap<>(context.evidence().given().facts());
    given.replaceAll(context.knowledge()::normalizeFact);
    facts.putAll(given);
    put(facts, Facts.RELEASE, Versions.release(facts.get(Facts.TO_VERSION)));
    put(
        facts,
        Facts.TARGET_KIND,
        Versions.targetKind(facts.get(Facts.TO_VERSION), facts.get(Facts.TARGET)));
    if (none) {
      facts.put(Facts.UPGRADE_COUNT, "0");
      facts.put(Facts.UPGRADE_KIND, Names.NONE);
      facts.put(Facts.UPGRADE_RESULT, Names.NONE);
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
      String to = facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE));
      put(facts, Facts.UPGRADE_KIND, Versions.upgradeKind(from, to));
      put(facts, Facts.UPGRADE_RESULT, result == null ? null : result.label());
    }
    facts.putAll(given);
    return facts;
  }

  /** The versions that the release's operators report last. */
  private Stream<String> reported() {
    return subjects.values().stream()
        .filter(history -> context.isInPayload(history.subject()))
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
            .containsAll(context.knowledge().nodes().singleNodeRoles())
        && subjects.values().stream()
            .allMatch(pool -> pool.detail(DetailKeys.MACHINES).matches("[01]?"));
  }

  private boolean showsSingleNode() {
    OpenShiftKnowledge.MessageHint hint = context.knowledge().singleNode();
    return context.snapshots().current(hint.subject()).stream()
        .flatMap(placed -> placed.snapshot().readings().stream())
        .filter(r -> r.signal().equals(hint.condition()))
        .anyMatch(r -> Objects.toString(r.state().message(), "").contains(hint.messageContains()));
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
