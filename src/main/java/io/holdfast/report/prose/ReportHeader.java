package io.holdfast.report.prose;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Window;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The first section of a report, which says which upgrade of which cluster it is about. */
public final class ReportHeader {
  private static final int KINDS_NAMED = 6;

  private ReportHeader() {}

  public static Section of(Recording recording) {
    return of(recording, Map.of());
  }

  /** {@code unjudged} counts, for each kind, the objects that were read and that no rule is for. */
  public static Section of(Recording recording, Map<String, Integer> unjudged) {
    Section header = new Section("");
    if (!recording.subjects().isEmpty()) {
      if (recording.subjects().keySet().stream().anyMatch(one -> one.kind().info().ownReader())
          && recording.openShift()) {
        addUpgrades(recording, header);
        addCluster(recording, header);
      }
      addOtherKinds(recording, unjudged, header);
      addCoverage(recording, header);
    }
    return header;
  }

  private static void addUpgrades(Recording recording, Section header) {
    Map<String, String> facts = recording.facts().overall();
    for (Upgrade upgrade : recording.upgrades()) {
      header.add("Upgrade", versions(upgrade, facts, recording.upgrades().size() == 1));
      header.add("", progress(upgrade, new TimeFormatter(recording)));
    }
    for (Window.Part upgrade : recording.unrecordedUpgrades()) {
      boolean listed = recording.upgradesIn(upgrade.span());
      String proof = listed ? "" : "took place, as " + upgrade.source().path() + " shows; ";
      header.add(listed ? "" : "Upgrade", proof + "nothing records the operators during it");
    }
    if (header.lines().isEmpty()) {
      String version = facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE));
      String none =
          facts.containsKey(Facts.UPGRADE_COUNT)
              ? "none in this recording"
              : "the inputs do not say";
      header.add("Upgrade", none + (version == null ? "" : "; the cluster is at " + version));
    }
  }

  private static void addCluster(Recording recording, Section header) {
    Map<String, String> facts = recording.facts().overall();
    String topology = facts.getOrDefault(Facts.TOPOLOGY, "topology not known");
    String platform = facts.containsKey(Facts.PLATFORM) ? ", " + facts.get(Facts.PLATFORM) : "";
    String operators = Phrases.count(recording.seen(Kind.CLUSTER_OPERATOR), "operator");
    long csvs = recording.seen(Kind.CLUSTER_SERVICE_VERSION);
    String seen = operators + (csvs == 0 ? "" : " and " + Phrases.count(csvs, "CSV")) + " seen";
    header.add("Cluster", topology + platform + ", " + seen);
  }

  private static void addOtherKinds(
      Recording recording, Map<String, Integer> unjudged, Section header) {
    Map<String, Integer> read = new TreeMap<>();
    recording.subjects().keySet().stream()
        .filter(
            one ->
                !recording.isOnlyContext(one)
                    && (!one.kind().info().extra() || recording.history(one).seen()))
        .map(Subject::kind)
        .filter(kind -> !recording.openShift() || !kind.info().ownReader())
        .forEach(kind -> read.merge(kind.apiName(), 1, Integer::sum));
    header.add("Objects", counts(read));
    Map<String, Integer> others =
        new TreeMap<>(recording.accounting().kinds(Unused.Reason.OTHER_KIND));
    unjudged.forEach((kind, count) -> others.merge(kind, count, Integer::sum));
    header.add("", others.isEmpty() ? "" : "not judged: " + counts(others));
  }

  private static String counts(Map<String, Integer> byKind) {
    String named =
        byKind.entrySet().stream()
            .limit(KINDS_NAMED)
            .map(kind -> kind.getValue() + " " + kind.getKey())
            .collect(Collectors.joining(", "));
    int more = byKind.size() - KINDS_NAMED;
    return named + (more > 0 ? " and " + Phrases.count(more, "more kind") : "");
  }

  private static void addCoverage(Recording recording, Section header) {
    TimeFormatter times = new TimeFormatter(recording);
    for (Window.Part run : recording.window(Names.MONITORED).parts()) {
      boolean complete = recording.watched().min(run.span()) > 0;
      header.add(complete ? "Watched" : "Excerpt", times.withZone(times.span(run.span())));
    }
    Instant captured = recording.capturedAt();
    if (captured != null && recording.watched().at(Ticks.of(captured)) < 0) {
      header.add(
          "Captured",
          recording.precision() == TimePrecision.RELATIVE
              ? "at a time that is not known"
              : times.withZone(times.time(Ticks.of(captured))));
    }
  }

  /** The facts describe the whole recording, so they apply only if it has a single upgrade. */
  private static String versions(Upgrade upgrade, Map<String, String> facts, boolean single) {
    String from = single ? facts.get(Facts.FROM_VERSION) : upgrade.fromVersion();
    String to =
        single
            ? facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE))
            : upgrade.toVersion();
    String kind = single ? facts.get(Facts.UPGRADE_KIND) : Versions.upgradeKind(from, to);
    if (from == null && to == null) {
      return "versions not known";
    }
    return (from == null ? "" : from + " ")
        + "to "
        + Objects.toString(to, "an unknown version")
        + (Versions.isRollback(from, to)
            ? " (a rollback)"
            : kind == null ? "" : " (" + kind.toLowerCase(Locale.ROOT) + ")");
  }

  private static String progress(Upgrade upgrade, TimeFormatter times) {
    String length = Durations.format(upgrade.span().length());
    String span = times.span(upgrade.span());
    Upgrade.Result result = upgrade.result();
    if (result == null) {
      String basis = upgrade.basis() == Basis.ASSUMED ? "assumed" : "inferred";
      return basis + " for " + span + "; how it ended is not known";
    }
    return switch (result) {
      case COMPLETED -> "finished in " + length + ", " + span;
      case RUNNING ->
          "still upgrading after " + length + ", since " + times.time(upgrade.span().from());
      case FAILED ->
          (upgrade.open() ? "not finished" : "failed") + " after " + length + ", " + span;
    };
  }
}
