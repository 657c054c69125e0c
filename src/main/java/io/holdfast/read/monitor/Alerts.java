package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the CVO's alerts: from the APIs of Prometheus and of Alertmanager, from a monitor's items,
 * and from the lines in which origin sums them up.
 */
public final class Alerts {
  /** Begins the name of each of the CVO's alerts, and is quicker to test than the list of them. */
  public static final String NAME_PREFIX = "Cluster";

  private static final Pattern FIRED =
      Pattern.compile(
          "alert (" + NAME_PREFIX + "\\w++) fired for ((?:[\\d.]{1,12}+(?:h|ms|m|s))++) .*");
  private static final Pattern PART = Pattern.compile("(\\d{1,5})(?:\\.\\d++)?(h|ms|m|s)");

  private final EvidenceBuilder builder;
  private @Nullable Instant first;
  private @Nullable Instant last;
  private boolean listsAll;

  public Alerts(EvidenceBuilder builder) {
    this.builder = builder;
  }

  public static boolean isAlert(DocumentNode value) {
    return value.get("labels").has("alertname") || value.get("metric").has("alertname");
  }

  /** Adds an alert that is active now. */
  public void add(DocumentNode alert) {
    builder.format(InputFormat.ALERTS);
    Map<String, String> labels = alert.get(alert.has("metric") ? "metric" : "labels").texts();
    if (alert.text("state").equals("inactive") || alert.text("status").equals("resolved")) {
      builder.setAside(Unused.Reason.NO_EVIDENCE, "", alert.line());
      return;
    }
    boolean firing = !alert.text("state").equals("pending") && AlertOccurrences.isFiring(labels);
    // Prometheus reports when the alert became pending, and Alertmanager when it began to fire.
    Instant pending = alert.get("activeAt").time(builder);
    Instant seen =
        alert.has("value") && alert.has("metric")
            ? sampleTime(alert.get("value"))
            : alert.get("startsAt").time(builder);
    new AlertOccurrences(builder).addCurrent(alert, labels, firing, pending, seen);
    // A query may have picked some alerts. The APIs list them all.
    listsAll |= !alert.has("metric") || isHeartbeat(labels);
    if (subject(labels).isPresent()) {
      Instant from = pending != null ? pending : seen == null ? null : began(labels, seen);
      if (from == null) {
        builder.damaged(alert.line(), "an alert has no time");
      } else {
        add(labels, firing, from, null, 0, alert.line());
      }
    }
  }

  /** Adds the successive samples of one series of the metric ALERTS. */
  public void addSamples(
      Map<String, String> labels, Instant from, Instant to, Duration step, int line) {
    new AlertOccurrences(builder).addSampled(labels, from, to, step, line);
    if (isHeartbeat(labels)) {
      builder.add(new KindCoverage(Kind.ALERT.apiName(), from, to, builder.source(line)));
    }
    if (subject(labels).isPresent()) {
      add(labels, AlertOccurrences.isFiring(labels), began(labels, from), to, 0, line);
      first = Timestamps.earlier(first, from);
      last = Timestamps.later(last, to);
    }
  }

  private static boolean isHeartbeat(Map<String, String> labels) {
    return ClusterKnowledge.builtIn().alerts().heartbeat().equals(labels.get(Names.ALERT_NAME));
  }

  /** A monitor's span. Returns whether it is one of the CVO's alerts. */
  boolean add(Interval entry) {
    Map<String, String> labels = new HashMap<>(entry.keys());
    labels.put("alertname", entry.key("alert"));
    labels.put("alertstate", entry.annotation("alertstate"));
    labels.putAll(AlertOccurrences.labelsIn(entry.text()));
    if (subject(labels).isEmpty() || entry.from() == null) {
      return false;
    }
    Instant to = Objects.requireNonNullElse(entry.to(), entry.from());
    add(
        labels,
        AlertOccurrences.isFiring(labels),
        began(labels, entry.from()),
        to,
        0,
        entry.line());
    return true;
  }

  /** Adds a line "alert X fired for 5m". Returns whether the alert is one of the CVO's. */
  public boolean addSummary(String line, int number) {
    Matcher found = FIRED.matcher(line);
    if (!line.contains(" fired for ") || !found.find()) {
      return false;
    }
    Map<String, String> labels = AlertOccurrences.labelsIn(line);
    labels.put("alertname", found.group(1));
    long millis = millisIn(found.group(2));
    add(labels, true, null, null, millis, number);
    return subject(labels).isPresent();
  }

  /** The length of a duration as Go prints it. */
  static long millisIn(String duration) {
    return PART.matcher(duration).results().mapToLong(Alerts::millis).sum();
  }

  private static long millis(MatchResult part) {
    long unit =
        switch (part.group(2)) {
          case "h" -> 3_600_000;
          case "m" -> 60_000;
          case "s" -> 1000;
          default -> 1;
        };
    return Long.parseLong(part.group(1)) * unit;
  }

  /** The series of a range query are an excerpt, from their first sample to their last. */
  public void finish() {
    if (listsAll) {
      builder.add(new KindCoverage(Kind.ALERT.apiName(), null, null, builder.source(0)));
    }
    if (first != null && last != null) {
      builder.add(new Coverage(first, last, Extent.EXCERPT, false, false, builder.source(0)));
    }
  }

  private void add(
      Map<String, String> labels,
      boolean firing,
      @Nullable Instant from,
      @Nullable Instant to,
      long millis,
      int line) {
    Subject subject = subject(labels).orElse(null);
    if (subject != null) {
      String name = labels.getOrDefault("alertname", "");
      String reason = labels.get("reason");
      builder.add(new Alert(name, subject, reason, firing, from, to, millis, builder.source(line)));
    }
  }

  /** Empty unless the alert is one of the CVO's alerts on conditions. */
  private Optional<Subject> subject(Map<String, String> labels) {
    EvidenceKnowledge.AlertMeaning meaning = meaning(labels);
    if (meaning == null) {
      return Optional.empty();
    }
    Set<String> kinds = meaning.shows().keySet();
    String name =
        labels.getOrDefault(
            "name", kinds.equals(Set.of(Kind.CLUSTER_VERSION.apiName())) ? "version" : "");
    return ResourceNames.subject(name).filter(subject -> kinds.contains(subject.kind().apiName()));
  }

  private EvidenceKnowledge.@Nullable AlertMeaning meaning(Map<String, String> labels) {
    return builder.knowledge().alerts().get(labels.getOrDefault("alertname", ""));
  }

  /** An alert that fires has been pending for a fixed time. */
  private Instant began(Map<String, String> labels, Instant seen) {
    return AlertOccurrences.isFiring(labels)
        ? seen.minus(Objects.requireNonNull(meaning(labels)).firesAfter())
        : seen;
  }

  private static @Nullable Instant sampleTime(DocumentNode sample) {
    return sample.elements().isEmpty() ? null : TypedTimes.inUtc(sample.elements().get(0).text());
  }
}
