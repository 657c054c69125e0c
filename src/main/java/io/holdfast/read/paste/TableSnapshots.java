package io.holdfast.read.paste;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import io.holdfast.timeline.Versions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of tables into snapshots. A repeated subject begins a new sample. Unless a date
 * was printed before it, a sample is placed at the shortest distance from the previous one that the
 * SINCE column allows.
 */
final class TableSnapshots {
  private static final Pattern DATE =
      Pattern.compile(
          "\\s*+[A-Z][a-z]{2} ([A-Z][a-z]{2}) ++(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d(?: [AP]M)?)"
              + " (UTC|GMT) (\\d{4})\\s*+");
  private static final Duration LONGEST = Duration.ofDays(5 * 365);

  /** What printed a row. */
  enum Origin {
    REQUEST,
    /** No command is shown. It is a watch if an object occurs twice in the same table. */
    UNKNOWN,
    WATCH,
    DELETION
  }

  /** {@code offset} is the time since the first sample, and {@code clock} the last printed date. */
  private record TimedRow(
      PrintedRow row, Duration offset, @Nullable Instant clock, int table, Origin origin) {}

  private final EvidenceBuilder builder;
  private final CountedList<TimedRow> rows;
  private final Map<Subject, TimedRow> latest = new HashMap<>();

  /** Each object's first row whose age counts from the same moment as its latest. */
  private final Map<Subject, TimedRow> firstOfAge = new HashMap<>();

  private final Set<Subject> sample = new HashSet<>();
  private Duration offset = Duration.ZERO;
  private @Nullable Instant clock;
  private int table;
  private final Set<Integer> watches = new HashSet<>();

  TableSnapshots(EvidenceBuilder builder) {
    this.builder = builder;
    this.rows = new CountedList<>(builder.limits(), builder.entry().path());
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

  /** A printed date applies to the output of the next command only. */
  void nextCommand() {
    clock =
        sample.stream().map(latest::get).anyMatch(row -> Objects.equals(row.clock(), clock))
            ? null
            : clock;
  }

  void endOfTable() {
    table++;
  }

  void add(PrintedRow row, Origin origin) {
    Subject subject = row.subject();
    if (latest.containsKey(subject)
        && latest.get(subject).row() instanceof TableRow earlier
        && row instanceof TableRow next) {
      earlier.upgradeBefore(next).ifPresent(between -> add(between, origin));
    }
    TimedRow before = latest.get(subject);
    if (before != null && before.table() == table && origin != Origin.REQUEST) {
      watches.add(table);
    }
    if (!sample.add(subject) || watches.contains(table)) {
      sample.clear();
      sample.add(subject);
      offset = offset.plusMillis(1);
    }
    boolean continues = before != null && row.continues(before.row());
    // Each age is rounded down, so the steps from row to row add up to less than the whole.
    for (TimedRow earlier : Arrays.asList(before, continues ? firstOfAge.get(subject) : null)) {
      if (earlier != null) {
        Duration proven = earlier.offset().plus(row.since(earlier.row())).plusMillis(1);
        offset = ObjectUtils.min(LONGEST, ObjectUtils.max(offset, proven));
      }
    }
    TimedRow timed = new TimedRow(row, offset, clock, table, origin);
    latest.put(subject, timed);
    if (!continues) {
      firstOfAge.put(subject, timed);
    }
    rows.add(timed);
  }

  void finish() {
    List<TimedRow> all = rows.handOver();
    Map<List<String>, Integer> copies = new HashMap<>();
    latest.values().forEach(timed -> copies.merge(copyKey(timed.row()), 1, Integer::sum));
    // Several tables of one object come from repeated requests, unless a command shows a watch.
    if (latest.size() == 1
        && all.stream().map(TimedRow::table).distinct().count() > 1
        && all.stream().allMatch(timed -> timed.origin() == Origin.UNKNOWN)) {
      watches.clear();
    }
    Map<Integer, WatchedTable> watched = new TreeMap<>();
    Map<List<Object>, SignalValue> shown = new HashMap<>();
    for (TimedRow timed : all) {
      PrintedRow row = timed.row();
      Subject subject = row.subject();
      Instant at =
          timed.clock() != null
              ? timed.clock()
              : TimePrecision.NOW.minus(offset).plus(timed.offset());
      EvidenceBuilder part =
          builder.part(timed.clock() != null ? TimePrecision.DATED : TimePrecision.RELATIVE);
      FileLocation source = builder.source(row.line());
      List<SignalValue> values =
          row.values(at).stream().map(value -> notBeforeEarlier(subject, value, shown)).toList();
      if (timed.origin() == Origin.DELETION) {
        part.add(new Lifecycle(subject, false, at, source));
      }
      if (watches.contains(timed.table()) && (subject.isMonitored() || row instanceof ObjectRow)) {
        watched
            .computeIfAbsent(timed.table(), key -> new WatchedTable(part))
            .add(subject, values, at);
      }
      Map<String, String> details = row.details();
      if (subject.is(Kind.CLUSTER_SERVICE_VERSION)
          && !subject.namespace().isEmpty()
          && copies.getOrDefault(copyKey(row), 0) > 1) {
        details.put(DetailKeys.COPIED_FROM, subject.namespace());
      }
      boolean last = timed.equals(latest.get(subject)) && timed.origin() != Origin.DELETION;
      part.add(new Snapshot(subject, values, null, at, last ? null : at, null, details, source));
      if (last) {
        row.facts(at, source).forEach(part::add);
      }
    }
    watched.values().forEach(WatchedTable::finish);
    addOldVersion(all);
  }

  /**
   * The rows are as close together as they can be, so a later age may reach back further than the
   * change that an earlier row showed.
   */
  private static SignalValue notBeforeEarlier(
      Subject subject, SignalValue value, Map<List<Object>, SignalValue> shown) {
    return shown.merge(
        List.of(subject, value.signal()),
        value,
        (earlier, same) ->
            value.since() != null
                    && earlier.since() != null
                    && value.since().isBefore(earlier.since())
                    && Duration.between(value.since(), earlier.since())
                            .compareTo(Duration.ofHours(1))
                        <= 0
                    && earlier.state().value().equals(value.state().value())
                ? new SignalValue(value.signal(), value.state(), earlier.since(), value.line())
                : value);
  }

  /** Since when ClusterVersion has been at rest, if its last row is below a line and says so. */
  Optional<Instant> restBelow(int line) {
    TimedRow last = latest.get(Subject.CLUSTER_VERSION);
    if (last == null
        || last.clock() != null
        || last.row().line() < line
        || !(last.row() instanceof TableRow row)
        || row.restingVersion().isEmpty()) {
      return Optional.empty();
    }
    return row.values(TimePrecision.NOW.minus(offset).plus(last.offset())).stream()
        .flatMap(value -> Stream.ofNullable(value.since()))
        .findFirst();
  }

  boolean hasOperators() {
    return latest.keySet().stream().anyMatch(Subject::isOperator);
  }

  /** The last row of a finished upgrade no longer shows where it began. */
  private void addOldVersion(List<TimedRow> all) {
    List<TableRow> versions =
        all.stream()
            .flatMap(
                timed ->
                    timed.row() instanceof TableRow row && row.subject().is(Kind.CLUSTER_VERSION)
                        ? Stream.of(row)
                        : Stream.empty())
            .toList();
    if (!versions.isEmpty() && !versions.get(versions.size() - 1).restingVersion().isEmpty()) {
      versions.stream()
          .filter(
              row ->
                  row.cell("PROGRESSING").equals(Names.TRUE)
                      && Versions.release(row.cell("VERSION")) != null)
          .findFirst()
          .ifPresent(
              row ->
                  builder.add(
                      new Fact(
                          Facts.FROM_VERSION, row.cell("VERSION"), builder.source(row.line()))));
    }
  }

  /** The copies of a CSV in different namespaces have the same name and phase. */
  private static List<String> copyKey(PrintedRow row) {
    return List.of(row.subject().name(), row instanceof TableRow own ? own.cell("PHASE") : "");
  }
}
