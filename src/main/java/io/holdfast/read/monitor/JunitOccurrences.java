package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.events.EventOccurrences;
import io.holdfast.read.events.StaticPodEvents;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Collects the alerts, outages, repeated events, static pods and exits that the texts of one JUnit
 * file tell of.
 */
final class JunitOccurrences {
  private static final String[] KEYWORDS = {
    "alert",
    "event happened ",
    "static pod lifecycle",
    "non-zero exit at ",
    "reason/Disruption",
    "reason/Unexpected"
  };
  private static final Pattern FIRED = Pattern.compile("alert (\\w++) fired for (\\S++) ");
  private static final Pattern REPEATED =
      Pattern.compile(
          "event happened (\\d{1,9}) times, something is wrong: (.*?) -? ?reason/(\\S*+) ?(.*)");
  private static final Pattern REPEATED_END =
      Pattern.compile(
          "(?: \\((\\d\\d:\\d\\d:\\d\\d)Z\\))?(?: From: \\S++ To: \\S++)?(?: result=\\w++)?\\s*+$");
  private static final Pattern UNEXPECTED_NODE =
      Pattern.compile("node/(\\S++) .{0,200}?reason/(Unexpected\\w++) .{0,200}?at from: ");
  private static final Pattern EXIT =
      Pattern.compile("^non-zero exit at .{20,80}: (?:cause/(\\S*+) )?code/(-?\\d++) ");

  /** How much of a line is searched. A message may quote a whole log. */
  private static final int LONGEST_LINE = 8192;

  private final EvidenceBuilder builder;

  /** By their text, since a failure's text is repeated as its output. */
  private final Map<String, Integer> lines = new LinkedHashMap<>();

  private final Set<Occurrence> exits = new LinkedHashSet<>();

  JunitOccurrences(EvidenceBuilder builder) {
    this.builder = builder;
  }

  void add(String text, int number) {
    if (!Strings.CS.containsAny(text, KEYWORDS)) {
      return;
    }
    Map<String, String> container = Map.of();
    for (String whole : text.lines().toList()) {
      String line = StringUtils.left(whole, LONGEST_LINE).strip();
      Matcher exit = EXIT.matcher(line);
      if (line.endsWith(" times at:")) {
        container = Interval.leadingPairs(line, key -> true);
      } else if (exit.find()) {
        Instant at = Timestamps.findGoTime(line);
        if (at != null && container.containsKey("container")) {
          exits.add(
              MonitorOccurrences.exit(
                  container,
                  Objects.toString(exit.group(1), ""),
                  exit.group(2),
                  at,
                  builder.source(0)));
        }
      } else if (isWanted(line) && lines.putIfAbsent(line, number) == null) {
        builder.limits().changes(1, builder.entry().path());
      }
    }
  }

  private boolean isWanted(String line) {
    KindFilter kinds = builder.kinds();
    return Strings.CS.containsAny(
            line, " alertstate/firing ", " reason/DisruptionBegan ", " reason/Unexpected")
        || (kinds.names(Kind.ALERT) && Strings.CS.containsAny(line, " alertstate/", " fired for "))
        || (kinds.names(Kind.REPEATED_EVENT) && line.startsWith("event happened "))
        || (kinds.names(Kind.STATIC_POD) && line.startsWith("static pod lifecycle failure"));
  }

  /** Adds them. {@code start} is when the suite began, or null if the file does not show that. */
  void finish(@Nullable Instant start) {
    exits.forEach(builder::add);
    MonitorOccurrences timed = new MonitorOccurrences(builder);
    lines.forEach(
        (text, number) -> {
          MonitorLine line = MonitorLine.parse(text, number);
          Matcher node = UNEXPECTED_NODE.matcher(text);
          Instant at = node.lookingAt() ? Timestamps.findGoTime(text.substring(node.end())) : null;
          if (at != null) {
            new EventOccurrences(builder)
                .addNodeCondition(node.group(1), node.group(2), at, at, number);
          } else if (line != null && start != null) {
            timed.add(line.interval(line.near(start)));
          } else {
            addUntimed(text, line, start, number);
          }
        });
    timed.flush();
  }

  /**
   * What has no full time is placed at the suite's start, or else at the end of the other evidence.
   */
  private void addUntimed(
      String text, @Nullable MonitorLine line, @Nullable Instant start, int number) {
    Matcher fired = FIRED.matcher(text);
    Matcher repeated = REPEATED.matcher(text);
    Instant at = Objects.requireNonNullElse(start, TimePrecision.NOW);
    EvidenceBuilder trial = builder.trial();
    if (line != null) {
      MonitorOccurrences one = new MonitorOccurrences(trial);
      one.add(
          line.interval(
              line.length() == null || line.length().isNegative() ? at : at.minus(line.length())));
      one.flush();
    } else if (repeated.lookingAt()) {
      String message = REPEATED_END.matcher(repeated.group(4)).replaceFirst("");
      Map<String, String> keys =
          Interval.leadingPairs(repeated.group(2).replace(" /", " object/"), key -> true);
      Instant last = start == null ? at : firstAfter(start, repeated.group(4));
      new EventOccurrences(trial)
          .add(
              MonitorOccurrences.seen(
                  keys,
                  repeated.group(3),
                  message,
                  Integer.parseInt(repeated.group(1)),
                  last,
                  last,
                  number));
    } else if (fired.find()) {
      Map<String, String> labels = AlertOccurrences.labelsIn(text);
      labels.putIfAbsent(Names.ALERT_NAME, fired.group(1));
      Duration length = Duration.ofMillis(Alerts.millisIn(fired.group(2)));
      new AlertOccurrences(trial)
          .addLength(labels, start != null ? start : at.minus(length), length, number);
    } else {
      StaticPodEvents.parse("", text, at, builder.source(number)).ifPresent(trial::add);
    }
    // Such a time is good enough for a verdict, but not for the context of another violation.
    trial.build().stream()
        .flatMap(file -> file.all(Occurrence.class))
        .filter(one -> builder.kinds().names(one.subject().kind()))
        .forEach(
            one ->
                builder
                    .part(start != null ? TimePrecision.DATED : TimePrecision.RELATIVE)
                    .add(one.withGuessedTime()));
  }

  /** origin gives the time of day of an event's last repeat. */
  private static Instant firstAfter(Instant start, String text) {
    Matcher end = REPEATED_END.matcher(text);
    Instant sameDay =
        end.find() && end.group(1) != null
            ? Timestamps.tryParse(
                LocalDate.ofInstant(start, ZoneOffset.UTC) + "T" + end.group(1) + "Z")
            : null;
    return sameDay == null
        ? start
        : sameDay.isBefore(start) ? sameDay.plus(Duration.ofDays(1)) : sameDay;
  }
}
