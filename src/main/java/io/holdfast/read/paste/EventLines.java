package io.holdfast.read.paste;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.events.Events;
import io.holdfast.read.events.StatusText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reads the events in a paste: rows in any of oc's table layouts, and messages quoted alone. */
final class EventLines {
  /** The source of a CSV's events. {@code describe} prints it in place of a kind. */
  private static final String CSV_RECORDER = "operator-lifecycle-manager";

  private static final String LAST = "(?<last>" + Age.SHAPE + ")";
  private static final String AGE =
      LAST + "(?: \\(x(?<count>\\d{1,9}) over (?<first>" + Age.SHAPE + ")\\))?";
  private static final String TYPE_AND_REASON = "(?<type>Normal|Warning) (?<reason>\\w++)";
  private static final String NAMESPACE = "(?:(?<namespace>[a-z][a-z0-9-]*+) )?";

  /** Declares the groups that a layout lacks, so that they read as null. */
  private static final String NO_OBJECT = "(?:(?!)(?<namespace>)(?<name>))?";

  /**
   * The rows of {@code oc get events} and {@code oc events}, of {@code describe}, and of {@code
   * get} before 4.1.
   */
  private static final List<Pattern> ROWS =
      List.of(
          Pattern.compile(
              NAMESPACE
                  + AGE
                  + " "
                  + TYPE_AND_REASON
                  + " (?<kind>[\\w.]++)(?:/(?<name>\\S++))? (?<message>.*+)"),
          Pattern.compile(
              NO_OBJECT + TYPE_AND_REASON + " " + AGE + " (?<kind>\\S++) (?<message>.*+)"),
          Pattern.compile(
              NAMESPACE
                  + LAST
                  + " (?<first>"
                  + Age.SHAPE
                  + ") (?<count>\\d{1,9}) (?<name>\\S+?)(?:\\.[0-9a-f]{16})? (?<kind>\\w++)"
                  + " (?:\\S++ )??"
                  + TYPE_AND_REASON
                  + " \\S++ (?<message>.*+)"));

  private static final Pattern WIDE =
      Pattern.compile("\\S++ (.*) (" + Age.SHAPE + ") (\\d{1,9}) \\S+\\.[0-9a-f]{16}");
  private static final Pattern HEADING =
      Pattern.compile("Type Reason Age From Message|Events:(?: <none>)?");
  private static final Pattern MESSAGE =
      Pattern.compile(
          "Status for (?:clusteroperator/|operator )|clusteroperator/\\S++ (?:started a )?version"
              + " ");
  private static final Pattern ISO =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d[.\\d]*+(?:Z| ?[+-]\\d\\d:?\\d\\d)?");
  private static final Pattern DAY =
      Pattern.compile("[A-Z][a-z]{2} ++\\d\\d? \\d\\d:\\d\\d:\\d\\d");
  private static final Pattern TIME =
      Pattern.compile("(?<![\\d:])(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d");

  private final EvidenceBuilder builder;
  private final PartialObjectParser fragments;

  /** Events that a monitor relays. They are used only if its own, better records are missing. */
  private final EvidenceBuilder fromMonitor;

  private final List<Map.Entry<StatusText, Integer>> untimed = new ArrayList<>();
  private final Map<TimePrecision, Instant> latest = new EnumMap<>(TimePrecision.class);

  EventLines(EvidenceBuilder builder, PartialObjectParser fragments) {
    this.builder = builder;
    this.fragments = fragments;
    this.fromMonitor = builder.trial();
  }

  boolean line(PasteLine line, OcCommand command) {
    String text = line.text().strip();
    if (Strings.CS.containsAny(text, "Normal", "Warning")
        || Strings.CS.startsWithAny(text, "Type", "Events:")) {
      String spaced = text.replaceAll(" ++", " ");
      for (Pattern shape : ROWS) {
        Matcher row = shape.matcher(spaced);
        if (row.matches()) {
          row(row, command, line.number());
          return true;
        }
      }
      if (HEADING.matcher(spaced).matches()) {
        fragments.events();
        return true;
      }
    }
    return !fragments.isInMessage(line) && message(line, builder);
  }

  void addMonitorLine(PasteLine line) {
    message(line, fromMonitor);
  }

  private void row(Matcher row, OcCommand command, int line) {
    Matcher wide = WIDE.matcher(row.group("message"));
    boolean isWide = wide.matches();
    String message = isWide ? wide.group(1) : row.group("message");
    Age last = Age.of(row.group("last"));
    Age first =
        Age.of(isWide ? wide.group(2) : Objects.toString(row.group("first"), row.group("last")));
    String count = isWide ? wide.group(3) : row.group("count");
    if (last == null || first == null || first.length().compareTo(last.length()) < 0) {
      if (MESSAGE.matcher(message).find() || row.group("type").equals("Warning")) {
        builder.notUnderstood(
            Unused.Reason.LOST_ROW,
            line,
            "this event's ages cannot be read, or its first is younger than its last");
      }
      return;
    }
    Events.Times times =
        new Events.Times(
            TimePrecision.NOW.minus(first.length()),
            TimePrecision.NOW.minus(last.length()),
            count == null ? 0 : Integer.parseInt(count),
            line);
    EvidenceBuilder part = builder.part(TimePrecision.RELATIVE);
    StatusText status = parse(message);
    if (status != null) {
      status.addTo(part, times, part.source(line));
      return;
    }
    boolean aboutCsv =
        ResourceNames.kind(row.group("kind")).equals(Optional.of(Kind.CLUSTER_SERVICE_VERSION));
    Optional<Subject> csv = Optional.empty();
    if (aboutCsv && row.group("name") != null) {
      String namespace = Objects.toString(row.group("namespace"), command.namespace());
      csv = Optional.of(new Subject(Kind.CLUSTER_SERVICE_VERSION, namespace, row.group("name")));
    } else if (aboutCsv || row.group("kind").equals(CSV_RECORDER)) {
      csv = fragments.describedCsv();
    }
    if (csv.isPresent()) {
      boolean warning = row.group("type").equals("Warning");
      part.add(times.csvEvent(csv.get(), row.group("reason"), message, warning, part.source(line)));
    }
  }

  private static @Nullable StatusText parse(String text) {
    Matcher found = MESSAGE.matcher(text);
    if (!found.find()) {
      return null;
    }
    String reason =
        found.group().startsWith("Status") ? StatusText.STATUS_CHANGED : StatusText.VERSION_CHANGED;
    return StatusText.parse(reason, text.substring(found.start()));
  }

  private boolean message(PasteLine line, EvidenceBuilder target) {
    StatusText status = line.text().contains("operator") ? parse(line.text()) : null;
    if (status == null) {
      return false;
    }
    String before = MESSAGE.split(line.text(), 2)[0];
    TypedTimes.Time time =
        Stream.of(ISO, DAY, TIME)
            .flatMap(shape -> shape.matcher(before).results().limit(1))
            .findFirst()
            .flatMap(found -> TypedTimes.read(found.group(), false))
            .orElse(null);
    if (time == null) {
      builder.limits().changes(1, builder.entry().path());
      untimed.add(Map.entry(status, line.number()));
    } else {
      Instant near =
          latest.merge(time.precision(), time.at(), (earlier, same) -> time.near(earlier));
      Instant at = near.truncatedTo(ChronoUnit.SECONDS);
      Events.Times times = new Events.Times(at, at, 0, line.number());
      status.addTo(target.part(time.precision()), times, target.source(line.number()));
    }
    return true;
  }

  /** Messages with no time keep only their order. */
  void finish(boolean monitored) {
    for (Map.Entry<StatusText, Integer> message : untimed) {
      int line = message.getValue();
      Events.Times times = new Events.Times(TimePrecision.NOW, TimePrecision.NOW, 1, line);
      message.getKey().addTo(builder.part(TimePrecision.RELATIVE), times, builder.source(line));
    }
    if (!monitored) {
      builder.adopt(fromMonitor);
    }
  }
}
