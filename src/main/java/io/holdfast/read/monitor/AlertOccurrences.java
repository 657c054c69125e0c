package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes a subject of any alert. {@link Alerts} reads what the CVO's alerts show of conditions. */
public record AlertOccurrences(EvidenceBuilder builder) {
  private static final Pattern LABEL = Pattern.compile("(\\w++)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");

  /** The labels in a text such as {@code ALERTS{alertname="Watchdog"}}. */
  public static Map<String, String> labelsIn(String text) {
    Map<String, String> labels = new HashMap<>();
    for (Matcher label = LABEL.matcher(text); label.find(); ) {
      String value = label.group(2);
      labels.putIfAbsent(
          label.group(1),
          value.indexOf('\\') < 0
              ? value
              : StringUtils.replaceEach(
                  value, new String[] {"\\\\", "\\\"", "\\n"}, new String[] {"\\", "\"", "\n"}));
    }
    return labels;
  }

  public static boolean isFiring(Map<String, String> labels) {
    return !"pending".equals(labels.get("alertstate"));
  }

  /** Adds a time in which an alert was pending or firing, as its label {@code alertstate} says. */
  public void addSpan(Map<String, String> labels, Instant from, Instant to, int line) {
    span(labels, from, to, line).ifPresent(builder::add);
  }

  /** What {@link #addSpan} would add. */
  Optional<Occurrence> span(Map<String, String> labels, Instant from, Instant to, int line) {
    // The context of a violation needs only those that fire.
    return isFiring(labels) || builder.kinds().names(Kind.ALERT)
        ? occurrence(
            labels, isFiring(labels) ? Names.FIRING : Names.ALERT_ACTIVE, "", from, to, false, line)
        : Optional.empty();
  }

  /**
   * The same from samples. An alert may have fired for up to a step before the first, and after the
   * last.
   */
  void addSampled(Map<String, String> labels, Instant from, Instant to, Duration step, int line) {
    addSpan(labels, from, to, line);
    if (isFiring(labels)) {
      add(labels, Names.MAY_FIRE, "", from.minus(step), to.plus(step), false, line);
    }
  }

  /** Adds an alert of which origin gives only how long it fired. It is placed at {@code start}. */
  void addLength(Map<String, String> labels, Instant start, Duration length, int line) {
    String text = "fired for " + Durations.format(length) + "; origin's JUnit does not say when";
    add(labels, Names.FIRING, text, start, start.plus(length), true, line);
  }

  /** Adds an alert of the API of Prometheus or of Alertmanager, or of a query for one instant. */
  void addCurrent(
      DocumentNode alert,
      Map<String, String> labels,
      boolean firing,
      @Nullable Instant pendingSince,
      @Nullable Instant firingAt) {
    DocumentNode notes = alert.get("annotations");
    String text =
        Objects.toString(
            StringUtils.firstNonEmpty(
                notes.text("description"), notes.text("message"), notes.text("summary")),
            "");
    text =
        alert.get("status").text("state").equals("suppressed")
            ? "(silenced or inhibited) " + text
            : text;
    Instant updated = alert.get("updatedAt").time(builder);
    if (firing && firingAt != null && updated != null && updated.isAfter(firingAt)) {
      add(labels, Names.FIRING, text, firingAt, updated, false, alert.line());
    }
    add(
        labels,
        Names.ALERT_ACTIVE,
        text,
        pendingSince != null ? pendingSince : firingAt,
        null,
        false,
        alert.line());
    if (firing) {
      EvidenceKnowledge.AlertMeaning known =
          builder.knowledge().alerts().get(labels.get(Names.ALERT_NAME));
      Instant since =
          firingAt != null || pendingSince == null || known == null
              ? firingAt
              : pendingSince.plus(known.firesAfter());
      add(labels, Names.FIRING, text, since, null, false, alert.line());
    }
  }

  private void add(
      Map<String, String> all,
      String signal,
      String text,
      @Nullable Instant from,
      @Nullable Instant to,
      boolean timeGuessed,
      int line) {
    occurrence(all, signal, text, from, to, timeGuessed, line).ifPresent(builder::add);
  }

  private Optional<Occurrence> occurrence(
      Map<String, String> all,
      String signal,
      String text,
      @Nullable Instant from,
      @Nullable Instant to,
      boolean timeGuessed,
      int line) {
    String name = all.getOrDefault(Names.ALERT_NAME, "");
    if (name.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> labels = new TreeMap<>(all);
    ClusterKnowledge.builtIn().alerts().droppedLabels().forEach(labels::remove);
    labels.values().removeIf(String::isEmpty);
    labels.replaceAll((key, value) -> State.truncate(value));
    Subject subject =
        new Subject(
            Kind.ALERT,
            labels.getOrDefault("namespace", "").replace('/', '_'),
            State.truncate(name).replace('/', '_'));
    State state = new State(Names.TRUE, labels.getOrDefault("reason", ""), text);
    return Optional.of(
        new Occurrence(
            subject, signal, state, from, to, labels, timeGuessed, builder.source(line)));
  }
}
