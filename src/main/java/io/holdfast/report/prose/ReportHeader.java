package io.holdfast.report.prose;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few lines that say which upgrade of which cluster a report is about. */
public final class ReportHeader {
  private static final int KINDS_NAMED = 6;

  private ReportHeader() {}

  /** Labelled lines, in order. */
  public static List<Map.Entry<String, String>> lines(Recording recording) {
    if (recording.subjects().isEmpty()) {
      return List.of();
    }
    TimeFormatter words = new TimeFormatter(recording);
    Map<String, String> facts = recording.facts().overall();
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    for (Upgrade upgrade : recording.upgrades()) {
      lines.add(Map.entry("Upgrade", versions(upgrade, facts, recording.upgrades().size() == 1)));
      lines.add(Map.entry("", progress(upgrade, words)));
    }
    for (Window.Part upgrade : recording.unrecordedUpgrades()) {
      boolean listed = recording.upgradesIn(upgrade.span());
      lines.add(
          Map.entry(
              listed ? "" : "Upgrade",
              (listed ? "" : "took place, as " + upgrade.source().path() + " shows; ")
                  + "nothing records the operators during it"));
    }
    if (lines.isEmpty()) {
      String version = facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE));
      lines.add(
          Map.entry(
              "Upgrade",
              (facts.containsKey(Facts.UPGRADE_COUNT)
                      ? "none in this recording"
                      : "the inputs do not say")
                  + (version == null ? "" : "; the cluster is at " + version)));
    }
    long csvs = recording.seen(Kind.CLUSTER_SERVICE_VERSION);
    String cluster =
        Stream.of(
                facts.getOrDefault(Facts.TOPOLOGY, "topology not known"),
                facts.get(Facts.PLATFORM),
                Phrases.count(recording.seen(Kind.CLUSTER_OPERATOR), "operator")
                    + (csvs == 0 ? "" : " and " + Phrases.count(csvs, "CSV"))
                    + " seen")
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", "));
    lines.add(Map.entry("Cluster", cluster));
    Map<String, Integer> others = recording.accounting().kinds(Unused.Reason.OTHER_KIND);
    if (!others.isEmpty()) {
      lines.add(
          Map.entry(
              "",
              "not judged: "
                  + others.entrySet().stream()
                      .limit(KINDS_NAMED)
                      .map(kind -> kind.getValue() + " " + kind.getKey())
                      .collect(Collectors.joining(", "))
                  + (others.size() > KINDS_NAMED
                      ? " and " + Phrases.count(others.size() - KINDS_NAMED, "more kind")
                      : "")));
    }
    for (Window.Part phase : recording.window(Names.MONITORED).parts()) {
      boolean whole = recording.watched().min(phase.span()) > 0;
      lines.add(Map.entry(whole ? "Watched" : "Excerpt", words.withZone(words.span(phase.span()))));
    }
    Instant captured = recording.capturedAt();
    if (captured != null && recording.watched().at(Ticks.of(captured)) < 0) {
      lines.add(
          Map.entry(
              "Captured",
              recording.precision() == TimePrecision.RELATIVE
                  ? "at a time that is not known"
                  : words.withZone(words.time(Ticks.of(captured)))));
    }
    return lines;
  }

  public static void write(Recording recording, Writer out) throws IOException {
    for (Map.Entry<String, String> line : lines(recording)) {
      out.write(
          String.format(Locale.ROOT, "%-9s %s", line.getKey(), TextEscaper.line(line.getValue()))
              + "\n");
    }
  }

  private static String versions(Upgrade upgrade, Map<String, String> facts, boolean only) {
    String from = only ? facts.get(Facts.FROM_VERSION) : upgrade.fromVersion();
    String to =
        only ? facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE)) : upgrade.toVersion();
    String kind = only ? facts.get(Facts.UPGRADE_KIND) : Versions.upgradeKind(from, to);
    if (from == null && to == null) {
      return "versions not known";
    }
    return (from == null ? "" : from + " ")
        + "to "
        + Objects.toString(to, "an unknown version")
        + (kind == null ? "" : " (" + kind.toLowerCase(Locale.ROOT) + ")");
  }

  private static String progress(Upgrade upgrade, TimeFormatter words) {
    String length = Durations.format(upgrade.span().length());
    Upgrade.Result result = upgrade.result();
    if (result == null) {
      return (upgrade.basis() == Basis.ASSUMED ? "assumed" : "inferred")
          + " for "
          + words.span(upgrade.span())
          + "; how it ended is not known";
    }
    return switch (result) {
      case COMPLETED -> "finished in " + length + ", " + words.span(upgrade.span());
      case RUNNING ->
          "still upgrading after " + length + ", since " + words.time(upgrade.span().from());
      case FAILED ->
          (upgrade.open() ? "not finished after " : "failed after ")
              + length
              + ", "
              + words.span(upgrade.span());
    };
  }
}
