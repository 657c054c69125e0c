package io.holdfast.read.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.events.StatusText;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.objects.SnapshotBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Lines;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the status lines in an operator's log. An operator logs a diff before each write, which may
 * fail, and an event after a successful one. So changes come from events, and their reasons from
 * diffs.
 */
public final class OperatorLog {
  private static final String EVENT = "reason: 'Operator";
  private static final String DIFF = " diff {";
  private static final byte[] EVENT_BYTES = EVENT.getBytes(UTF_8);
  private static final byte[] DIFF_BYTES = DIFF.getBytes(UTF_8);
  private static final Pattern EVENT_LINE =
      Pattern.compile(
          "reason: '(" + StatusText.STATUS_CHANGED + "|" + StatusText.VERSION_CHANGED + ")' ");
  private static final Pattern DIFF_LINE =
      Pattern.compile("\\] clusteroperator/(\\S++) diff (?=\\{)");

  /** Events are logged by another thread, so a few more diffs can come before one. */
  private static final int DIFFS_KEPT = 16;

  private final EvidenceBuilder builder;
  private final Deque<Diff> diffs = new ArrayDeque<>();
  private final List<Write> writes = new ArrayList<>();
  private int untimed;

  private record Diff(String operator, String patch, @Nullable LogTime time, int line) {}

  /** A write that took effect. {@code conditions} is empty if its diff is not in the log. */
  private record Write(
      LogTime time, StatusText text, List<SignalValue> conditions, int line, int diffLine) {}

  OperatorLog(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** Whether the current line may be a status line, and so is worth decoding. */
  public static boolean mayBeStatusLine(Lines lines) {
    return lines.contains(DIFF_BYTES) || lines.contains(EVENT_BYTES);
  }

  /** Returns whether the line is a diff, or a status event with a time. */
  boolean line(String line, int number) {
    Matcher found = line.contains(DIFF) ? DIFF_LINE.matcher(line) : null;
    if (found != null && found.find()) {
      LogTime time = LogTime.of(line.substring(0, found.start()));
      diffs.addFirst(new Diff(found.group(1), line.substring(found.end()), time, number));
      if (diffs.size() > DIFFS_KEPT) {
        diffs.removeLast();
      }
      return true;
    }
    int before = writes.size();
    if (line.contains(EVENT)) {
      event(line, number);
    }
    return writes.size() > before;
  }

  /** For lines that a person selected: assumes that a diff with no event after it was written. */
  void trustDiffs() {
    Set<String> operatorsWithEvents =
        writes.stream().map(write -> write.text().subject().name()).collect(Collectors.toSet());
    for (Iterator<Diff> oldestFirst = diffs.descendingIterator(); oldestFirst.hasNext(); ) {
      Diff diff = oldestFirst.next();
      if (diff.time() != null && !operatorsWithEvents.contains(diff.operator())) {
        List<SignalValue> conditions = conditions(diff);
        List<StatusText.Clause> clauses =
            conditions.stream()
                .map(one -> new StatusText.Clause(one.signal(), null, null, null, false))
                .toList();
        StatusText text = new StatusText(Subject.operator(diff.operator()), clauses);
        writes.add(new Write(diff.time(), text, conditions, diff.line(), diff.line()));
      }
    }
    untimed = 0;
  }

  private void event(String line, int number) {
    Matcher found = EVENT_LINE.matcher(line);
    StatusText text =
        found.find() ? StatusText.parse(found.group(1), line.substring(found.end())) : null;
    if (text == null) {
      return;
    }
    LogTime time = LogTime.of(line.substring(0, found.start()));
    if (time == null) {
      untimed++;
      return;
    }
    for (Iterator<Diff> newestFirst = diffs.iterator(); newestFirst.hasNext(); ) {
      Diff diff = newestFirst.next();
      List<SignalValue> conditions =
          diff.operator().equals(text.subject().name()) ? conditions(diff) : List.of();
      if (agree(text, conditions)) {
        writes.add(new Write(time, text, conditions, number, diff.line()));
        newestFirst.remove();
        return;
      }
    }
    writes.add(new Write(time, text, List.of(), number, number));
  }

  private List<SignalValue> conditions(Diff diff) {
    try (JsonParser parser = Parsers.json(new StringReader(diff.patch()), builder)) {
      parser.nextToken();
      // A diff that cannot be read loses a reason and no change, so it is no damage.
      return new SnapshotBuilder(
              DocumentNode.read(parser, ClusterObjects::isWantedField), builder.trial())
          .withConditions()
          .signalValues();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static boolean agree(StatusText text, List<SignalValue> conditions) {
    List<StatusText.Clause> clauses =
        text.clauses().stream().filter(clause -> clause.message() != null).toList();
    return !clauses.isEmpty()
        && clauses.stream()
            .allMatch(clause -> conditions.stream().anyMatch(one -> agree(clause, one)));
  }

  private static boolean agree(StatusText.Clause clause, SignalValue condition) {
    return condition.signal().equals(clause.signal())
        && (clause.value() == null || clause.value().equals(condition.state().value()))
        && Objects.equals(clause.message(), condition.state().message());
  }

  private static Optional<Instant> latestTransition(Stream<SignalValue> conditions) {
    return conditions.flatMap(one -> Stream.ofNullable(one.since())).max(Instant::compareTo);
  }

  void finish() {
    if (untimed > 0) {
      String cause = untimed + " status lines were not understood: they have no time";
      builder.notUnderstood(Reason.UNREAD, 0, cause);
    }
    if (writes.isEmpty()) {
      return;
    }
    builder.format(InputFormat.OPERATOR_LOG);
    Instant dated =
        latestTransition(writes.stream().flatMap(write -> write.conditions().stream()))
            .orElse(null);
    boolean hasYear = dated != null || writes.stream().anyMatch(write -> write.time().hasYear());
    EvidenceBuilder part = builder.part(hasYear ? TimePrecision.DATED : TimePrecision.YEARLESS);
    Instant known = dated != null ? dated : writes.get(0).time().inYear(FileEvidence.NO_YEAR);
    Map<List<Object>, LoggedCondition> latest = new LinkedHashMap<>();
    Set<LoggedCondition> logged = new LinkedHashSet<>();
    for (Write write : writes) {
      Instant at = write.time().near(known);
      addChanges(write, at, part);
      for (LoggedCondition now : loggedConditions(write, at)) {
        LoggedCondition before = latest.put(List.of(now.subject(), now.signal()), now);
        if (before == null
            || !before.since().equals(now.since())
            || !before.state().value().equals(now.state().value())
            || !Objects.equals(before.state().reason(), now.state().reason())) {
          Stream.of(before, now).filter(Objects::nonNull).forEach(logged::add);
        }
      }
    }
    logged.addAll(latest.values());
    logged.forEach(part::add);
  }

  private void addChanges(Write write, Instant at, EvidenceBuilder part) {
    for (StatusText.Clause clause : write.text().clauses()) {
      if (clause.value() != null) {
        State state =
            write.conditions().stream()
                .filter(condition -> condition.signal().equals(clause.signal()))
                .map(SignalValue::state)
                .findFirst()
                .orElse(new State(clause.value(), null, clause.message()));
        part.add(
            new ReportedChange(
                write.text().subject(),
                clause.signal(),
                state,
                clause.previous(),
                at,
                at,
                1,
                0,
                clause.implied() ? Channel.IMPLIED : Channel.LOG,
                builder.source(write.line())));
      }
    }
  }

  /**
   * Returns the conditions in a write's diff. The diff may be from a failed attempt at the same
   * write, so a change in it that the event does not name is left out.
   */
  private List<LoggedCondition> loggedConditions(Write write, Instant at) {
    Instant stamped = latestTransition(write.conditions().stream()).orElse(at);
    Duration longestWrite = builder.knowledge().statusWriteTakesUpTo();
    List<LoggedCondition> logged = new ArrayList<>();
    for (SignalValue condition : write.conditions()) {
      Instant since = condition.since();
      boolean named =
          write.text().clauses().stream()
              .anyMatch(clause -> clause.signal().equals(condition.signal()));
      boolean settled =
          since != null && (since.isBefore(stamped) || since.plus(longestWrite).isBefore(at));
      if (since != null && !since.isAfter(at) && (named || settled)) {
        logged.add(
            new LoggedCondition(
                write.text().subject(),
                condition.signal(),
                condition.state(),
                since,
                at,
                builder.source(write.diffLine())));
      }
    }
    return logged;
  }
}
