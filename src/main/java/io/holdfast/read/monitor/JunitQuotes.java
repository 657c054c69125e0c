package io.holdfast.read.monitor;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the texts of one JUnit file quote: monitor lines, alerts and the upgrade's window.
 */
final class JunitQuotes {
  private static final Pattern WINDOW =
      Pattern.compile("upgrade window from (\\S++) to (\\d\\S*?Z)");
  private static final String EXCEPTION = " (exception: ";

  private final EvidenceBuilder builder;
  private final Map<List<Object>, MonitorLine> lines = new LinkedHashMap<>();
  private final Map<String, Integer> alerts = new LinkedHashMap<>();
  private final JunitOccurrences occurrences;
  private @Nullable Instant upgradeFrom;
  private @Nullable Instant upgradeTo;
  private @Nullable Instant suiteStart;
  private int singleNodeLine;

  /** A failure's first line, and the monitor lines in it for which origin has no exception. */
  record Failure(String summary, List<MonitorLine> causes, int line) {}

  JunitQuotes(EvidenceBuilder builder) {
    this.builder = builder;
    this.occurrences = new JunitOccurrences(builder);
  }

  /** Notes the attribute {@code timestamp} of a suite, which has no zone. */
  void suiteStarted(@Nullable String time) {
    suiteStart =
        time == null
            ? suiteStart
            : Timestamps.earlier(
                suiteStart,
                Timestamps.tryParse(time.matches(".*:\\d\\d:[\\d.]++") ? time + "Z" : time));
  }

  boolean isEmpty() {
    return lines.isEmpty() && alerts.isEmpty();
  }

  /** The run of the suite, with the upgrade's window if a text quoted it. */
  SuiteRun suiteRun(boolean upgrade, Map<String, String> verdicts) {
    Instant started = FileNames.timestamp(builder.entry());
    return new SuiteRun(started, upgrade, verdicts, upgradeFrom, upgradeTo, builder.source(0));
  }

  Failure add(String text, int number) {
    List<MonitorLine> causes = new ArrayList<>();
    Matcher window = WINDOW.matcher(text);
    if (upgradeFrom == null && text.contains("upgrade window") && window.find()) {
      upgradeFrom = Timestamps.tryParse(window.group(1));
      upgradeTo = Timestamps.later(upgradeFrom, Timestamps.tryParse(window.group(2)));
    }
    if (text.contains("clusteroperator/") || text.contains(Alerts.NAME_PREFIX)) {
      text.lines().forEach(line -> line(line, number, causes));
    }
    occurrences.add(text, number);
    return new Failure(State.truncate(summary(text)), causes, number);
  }

  /** The first line, and the one after it if the first only announces it. */
  private static String summary(String text) {
    List<String> first = text.strip().lines().limit(2).map(String::strip).toList();
    boolean secondIsSeparate = first.size() == 2 && !first.get(0).endsWith(":");
    return secondIsSeparate ? first.get(0) : String.join(" ", first).strip();
  }

  private void line(String text, int number, List<MonitorLine> causes) {
    MonitorLine line = MonitorLine.parse(text, number);
    if (line == null) {
      if (text.contains("alert " + Alerts.NAME_PREFIX) && text.contains(" fired for ")) {
        alerts.putIfAbsent(text.strip(), number);
      }
    } else if ((line.keys().containsKey("clusteroperator") && text.contains(" condition/"))
        || line.keys().getOrDefault("alert", "").startsWith(Alerts.NAME_PREFIX)) {
      if (lines.putIfAbsent(line.content(), line) == null) {
        builder.limits().changes(1, builder.entry().path());
      }
      int exception = text.lastIndexOf(EXCEPTION);
      if (exception < 0) {
        causes.add(line);
      } else if (text.indexOf(builder.knowledge().origin().singleNodeExcuse(), exception) > 0) {
        singleNodeLine = Math.max(1, number);
      }
    }
  }

  /** The lines have no year. It comes from the file's name, or from the upgrade's window. */
  private @Nullable Instant dated() {
    return upgradeFrom != null ? upgradeFrom : FileNames.timestamp(builder.entry());
  }

  Instant timeOf(MonitorLine line) {
    Instant dated = dated();
    return line.near(
        dated != null ? dated : lines.values().iterator().next().inYear(FileEvidence.NO_YEAR));
  }

  /** Adds what the texts tell of other things than operators. */
  void addOccurrences() {
    occurrences.finish(
        ObjectUtils.firstNonNull(FileNames.timestamp(builder.entry()), suiteStart, upgradeFrom));
  }

  /** Adds the observations, and returns the builder for their precision of time. */
  EvidenceBuilder finish() {
    TimePrecision undated = lines.isEmpty() ? TimePrecision.RELATIVE : TimePrecision.YEARLESS;
    EvidenceBuilder part = builder.part(dated() != null ? TimePrecision.DATED : undated);
    MonitorRecords records = new MonitorRecords(part);
    lines.values().stream()
        .sorted(Comparator.comparing(this::timeOf))
        .forEach(line -> records.add(line.interval(timeOf(line))));
    alerts.forEach(new Alerts(part)::addSummary);
    if (singleNodeLine > 0) {
      part.add(new Fact(Facts.TOPOLOGY, "SingleReplica", builder.source(singleNodeLine)));
    }
    return part;
  }
}
