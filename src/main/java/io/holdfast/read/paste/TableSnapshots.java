package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of tables into snapshots. A subject that comes again begins a new sample. Unless a
 * date was printed before them, samples lie only as far apart as their ages prove.
 */
final class TableSnapshots {
  /** The columns that hold a status, with their conditions. */
  static final Map<String, String> CONDITIONS =
      Map.of(
          "AVAILABLE",
          Names.AVAILABLE,
          "PROGRESSING",
          Names.PROGRESSING,
          "DEGRADED",
          Names.DEGRADED,
          "UPDATED",
          "Updated",
          "UPDATING",
          "Updating",
          "INSTALLED",
          "Installed");

  private static final Pattern DATE =
      Pattern.compile(
          "\\s*+[A-Z][a-z]{2} ([A-Z][a-z]{2}) ++(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d(?: [AP]M)?)"
              + " (UTC|GMT) (\\d{4})\\s*+");
  private static final Duration LONGEST = Duration.ofDays(5 * 365);

  /** What printed a row. */
  enum Origin {
    REQUEST,
    /** No command says. It is a watch if an object comes again in the same table. */
    NOT_KNOWN,
    WATCH,
    DELETION
  }

  /** {@code offset} is from the first sample, and {@code clock} the last date that was printed. */
  private record Row(
      Subject subject,
      Map<String, String> cells,
      boolean failing,
      int line,
      Duration offset,
      @Nullable Instant clock,
      int table,
      Origin origin) {
    String cell(String column) {
      return cells.getOrDefault(column, "");
    }

    /** The condition that SINCE dates. */
    String dated() {
      return subject.isOperator() ? "AVAILABLE" : "PROGRESSING";
    }
  }

  private final EvidenceBuilder findings;
  private final CountedList<Row> rows;
  private final Map<Subject, Row> latest = new HashMap<>();
  private final Set<Subject> sample = new HashSet<>();
  private Duration offset = Duration.ZERO;
  private @Nullable Instant clock;
  private int table;
  private final Set<Integer> watches = new HashSet<>();

  TableSnapshots(EvidenceBuilder findings) {
    this.findings = findings;
    this.rows = new CountedList<>(findings.budget(), findings.entry().path());
  }

  /** Returns whether the line is the output of {@code date} in UTC, or a time with its zone. */
  boolean clock(String text) {
    Matcher date = DATE.matcher(text);
    Instant time =
        date.matches()
            ? TypedTimes.inUtc(
                date.group(2) + " " + date.group(1) + " " + date.group(5) + " " + date.group(3))
            : text.length() < 40 && text.stripLeading().startsWith("20")
                ? Timestamps.tryParse(text.strip())
                : null;
    clock = time != null ? time : clock;
    return time != null;
  }

  /** A date holds for the output of the next command, and no longer. */
  void command() {
    clock =
        sample.stream().map(latest::get).anyMatch(row -> Objects.equals(row.clock(), clock))
            ? null
            : clock;
  }

  void endOfTable() {
    table++;
  }

  /** {@code failing} says that Degraded has its old name. */
  void add(Subject subject, Map<String, String> cells, boolean failing, int line, Origin origin) {
    Row row = new Row(subject, cells, failing, line, offset, clock, table, origin);
    Row before = latest.get(subject);
    if (before != null && before.table() == table && origin != Origin.REQUEST) {
      watches.add(table);
    }
    if (!sample.add(subject) || watches.contains(table)) {
      sample.clear();
      sample.add(subject);
      offset = offset.plusMillis(1);
    }
    Age age = Age.of(row.cell("SINCE"));
    if (before != null && age != null) {
      Age earlier = Age.of(before.cell("SINCE"));
      Duration passed =
          earlier != null && before.cell(row.dated()).equals(row.cell(row.dated()))
              ? age.since(earlier)
              : age.length();
      offset =
          Collections.min(
              List.of(
                  LONGEST,
                  Collections.max(List.of(offset, before.offset().plus(passed).plusMillis(1)))));
    }
    row = new Row(subject, cells, failing, line, offset, clock, table, origin);
    latest.put(subject, row);
    rows.add(row);
  }

  void finish() {
    List<Row> all = rows.handOver();
    Map<List<String>, Long> copies =
        latest.values().stream()
            .collect(
                Collectors.groupingBy(
                    row -> List.of(row.subject().name(), row.cell("PHASE")),
                    Collectors.counting()));
    // One object in several tables was asked for again and again, unless a command says otherwise.
    if (latest.size() == 1
        && all.stream().map(Row::table).distinct().count() > 1
        && all.stream().allMatch(row -> row.origin() == Origin.NOT_KNOWN)) {
      watches.clear();
    }
    Map<Integer, WatchedTable> watched = new TreeMap<>();
    for (Row row : all) {
      Instant at =
          row.clock() != null ? row.clock() : TimePrecision.NOW.minus(offset).plus(row.offset());
      EvidenceBuilder into =
          findings.part(row.clock() != null ? TimePrecision.DATED : TimePrecision.RELATIVE);
      boolean last = row.equals(latest.get(row.subject())) && row.origin() != Origin.DELETION;
      if (row.origin() == Origin.DELETION) {
        into.add(new Lifecycle(row.subject(), false, at, findings.source(row.line())));
      }
      if (watches.contains(row.table()) && row.subject().isMonitored()) {
        watched
            .computeIfAbsent(row.table(), number -> new WatchedTable(into))
            .add(row.subject(), readings(row, at), at);
      }
      Map<String, String> details = new TreeMap<>(Map.of(DetailKeys.PARTIAL, "true"));
      Map.of(
              "MACHINECOUNT",
              DetailKeys.MACHINES,
              "UPDATEDMACHINECOUNT",
              DetailKeys.UPDATED_MACHINES,
              "DEGRADEDMACHINECOUNT",
              DetailKeys.DEGRADED_MACHINES)
          .forEach(
              (column, key) ->
                  details.compute(
                      key, (same, none) -> row.cell(column).isEmpty() ? null : row.cell(column)));
      if (!row.subject().namespace().isEmpty()
          && copies.getOrDefault(List.of(row.subject().name(), row.cell("PHASE")), 0L) > 1) {
        details.put(DetailKeys.COPIED_FROM, row.subject().namespace());
      }
      into.add(
          new Snapshot(
              row.subject(),
              readings(row, at),
              null,
              at,
              last ? null : at,
              null,
              details,
              findings.source(row.line())));
      if (last && row.subject().is(Kind.CLUSTER_VERSION)) {
        versions(row, at, into);
      }
    }
    watched.values().forEach(WatchedTable::finish);
  }

  private static List<SignalValue> readings(Row row, Instant at) {
    List<SignalValue> readings = new ArrayList<>();
    Age age = Age.of(row.cell("SINCE"));
    new TreeMap<>(CONDITIONS)
        .forEach(
            (column, signal) -> {
              if (row.cells().containsKey(column)) {
                String value =
                    row.cell(column).isEmpty()
                        ? Names.ABSENT
                        : requireNonNull(ConditionText.status(row.cell(column)));
                Instant since =
                    age != null && column.equals(row.dated()) && Ticks.fits(at.minus(age.length()))
                        ? at.minus(age.length())
                        : null;
                String message =
                    column.equals(explained(row)) ? row.cell("MESSAGE") + row.cell("STATUS") : "";
                readings.add(
                    new SignalValue(
                        signal,
                        new State(value, null, message.isEmpty() ? null : message),
                        since,
                        row.line()));
                if (column.equals("DEGRADED") && row.failing()) {
                  readings.add(new SignalValue(Names.FAILING, State.of(value), null, row.line()));
                }
              }
            });
    if (row.subject().is(Kind.CLUSTER_VERSION)) {
      // The CVO words Progressing's message by whether it is Failing.
      String said = row.cell("STATUS");
      if (said.matches("(Error while reconciling|Unable to apply|Cluster version is).*+")) {
        readings.add(
            new SignalValue(
                Names.FAILING,
                said.startsWith("Cluster")
                    ? State.of(Names.FALSE)
                    : new State(Names.TRUE, null, said),
                null,
                row.line()));
      }
    } else if (!row.cell("VERSION").matches("|<none>")) {
      readings.add(new SignalValue(Names.VERSION, State.of(row.cell("VERSION")), null, row.line()));
    }
    if (!row.cell("PHASE").isEmpty()) {
      readings.add(new SignalValue(Names.PHASE, State.of(row.cell("PHASE")), null, row.line()));
    }
    return readings;
  }

  /** The condition whose message is shown: the worst that is amiss. */
  private static String explained(Row row) {
    return !row.subject().isOperator()
        ? "PROGRESSING"
        : !row.cell("AVAILABLE").equals(Names.TRUE)
            ? "AVAILABLE"
            : row.cell("DEGRADED").equals(Names.TRUE) ? "DEGRADED" : "PROGRESSING";
  }

  /** VERSION is the last one that was reached, so the install has none. */
  private static void versions(Row row, Instant at, EvidenceBuilder into) {
    boolean moving = row.cell("PROGRESSING").equals(Names.TRUE);
    Age age = Age.of(row.cell("SINCE"));
    if (!row.cell("VERSION").isEmpty()) {
      into.add(
          new Fact(
              moving ? Facts.FROM_VERSION : Facts.TO_VERSION,
              row.cell("VERSION"),
              into.source(row.line())));
    } else if (moving) {
      into.add(
          new UpdateEntry(
              "", false, age == null ? at : at.minus(age.length()), null, into.source(row.line())));
    }
  }
}
