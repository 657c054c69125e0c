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
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.events.StatusText;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.objects.ObjectState;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Lines;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The status lines in an operator's log. It logs a diff before each write, which may fail, and an
 * event after a good one. So changes come from the events, and their reasons from the diffs.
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

  private final EvidenceBuilder findings;
  private final Deque<Diff> diffs = new ArrayDeque<>();
  private final List<Write> writes = new ArrayList<>();
  private int untimed;

  private record Diff(String operator, String patch, @Nullable LogTime time, int line) {}

  /** A write that took effect. {@code conditions} is empty if its diff is not in the log. */
  private record Write(
      LogTime time, StatusText text, List<SignalValue> conditions, int line, int diffLine) {}

  OperatorLog(EvidenceBuilder findings) {
    this.findings = findings;
  }

  static boolean isIn(String head) {
    return head.contains(EVENT) && EVENT_LINE.matcher(head).find();
  }

  /** Whether the present line is worth decoding. */
  public static boolean mayTell(Lines lines) {
    return lines.contains(DIFF_BYTES) || lines.contains(EVENT_BYTES);
  }

  /** Returns whether the line is one of the two kinds, with a time. */
  boolean line(String line, int number) {
    Matcher found = line.contains(DIFF) ? DIFF_LINE.matcher(line) : null;
    if (found != null && found.find()) {
      diffs.addFirst(
          new Diff(
              found.group(1),
              line.substring(found.end()),
              LogTime.of(line.substring(0, found.start())),
              number));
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

  /**
   * For lines that someone picked. A diff with no event after it is then taken to have been
   * written.
   */
  void trustDiffs() {
    Set<String> told =
        writes.stream().map(write -> write.text().subject().name()).collect(Collectors.toSet());
    diffs
        .descendingIterator()
        .forEachRemaining(
            diff -> {
              if (diff.time() != null && !told.contains(diff.operator())) {
                List<SignalValue> conditions = conditions(diff);
                List<StatusText.Clause> named =
                    conditions.stream()
                        .map(one -> new StatusText.Clause(one.signal(), null, null, null, false))
                        .toList();
                writes.add(
                    new Write(
                        diff.time(),
                        new StatusText(Subject.operator(diff.operator()), named),
                        conditions,
                        diff.line(),
                        diff.line()));
              }
            });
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
    try (JsonParser parser = Parsers.json(new StringReader(diff.patch()), findings)) {
      parser.nextToken();
      // A diff that cannot be read loses a reason and no change, so it is no damage.
      return new ObjectState(DocumentNode.read(parser, ClusterObjects::wanted), findings.trial())
          .withConditions()
          .readings();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static boolean agree(StatusText text, List<SignalValue> conditions) {
    List<StatusText.Clause> told =
        text.clauses().stream().filter(clause -> clause.message() != null).toList();
    return !told.isEmpty()
        && told.stream()
            .allMatch(
                clause ->
                    conditions.stream()
                        .anyMatch(
                            condition ->
                                condition.signal().equals(clause.signal())
                                    && (clause.value() == null
                                        || clause.value().equals(condition.state().value()))
                                    && Objects.equals(
                                        clause.message(), condition.state().message())));
  }

  void finish() {
    if (untimed > 0) {
      findings.notUnderstood(
          Unused.Reason.UNREAD,
          0,
          untimed + " status lines were not understood: they have no time");
    }
    if (writes.isEmpty()) {
      return;
    }
    findings.format(InputFormat.OPERATOR_LOG);
    Instant dated =
        writes.stream()
            .flatMap(write -> write.conditions().stream())
            .flatMap(condition -> Stream.ofNullable(condition.since()))
            .max(Comparator.naturalOrder())
            .orElse(null);
    EvidenceBuilder into =
        findings.part(
            dated == null && writes.stream().noneMatch(write -> write.time().hasYear())
                ? TimePrecision.YEARLESS
                : TimePrecision.DATED);
    Instant known = dated != null ? dated : writes.get(0).time().inYear(FileEvidence.NO_YEAR);
    Map<List<Object>, LoggedCondition> latest = new LinkedHashMap<>();
    Set<LoggedCondition> standings = new LinkedHashSet<>();
    for (Write write : writes) {
      Instant at = write.time().near(known);
      notices(write, at, into);
      for (LoggedCondition now : standings(write, at)) {
        LoggedCondition before = latest.put(List.of(now.subject(), now.signal()), now);
        if (before == null
            || !before.since().equals(now.since())
            || !before.state().value().equals(now.state().value())
            || !Objects.equals(before.state().reason(), now.state().reason())) {
          Stream.of(before, now).filter(Objects::nonNull).forEach(standings::add);
        }
      }
    }
    standings.addAll(latest.values());
    standings.forEach(into::add);
  }

  private void notices(Write write, Instant at, EvidenceBuilder into) {
    for (StatusText.Clause clause : write.text().clauses()) {
      if (clause.value() != null) {
        State state =
            write.conditions().stream()
                .filter(condition -> condition.signal().equals(clause.signal()))
                .map(SignalValue::state)
                .findFirst()
                .orElse(new State(clause.value(), null, clause.message()));
        into.add(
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
                findings.source(write.line())));
      }
    }
  }

  /**
   * What else a good write shows. The diff may be that of a failed try at the same write, so a
   * change in it that the event does not name is left out.
   */
  private List<LoggedCondition> standings(Write write, Instant at) {
    Instant stamped =
        write.conditions().stream()
            .flatMap(condition -> Stream.ofNullable(condition.since()))
            .max(Comparator.naturalOrder())
            .orElse(at);
    List<LoggedCondition> standings = new ArrayList<>();
    for (SignalValue condition : write.conditions()) {
      Instant since = condition.since();
      boolean named =
          write.text().clauses().stream()
              .anyMatch(clause -> clause.signal().equals(condition.signal()));
      boolean settled =
          since != null
              && (since.isBefore(stamped)
                  || since.plus(findings.knowledge().statusWriteTakesUpTo()).isBefore(at));
      if (since != null && !since.isAfter(at) && (named || settled)) {
        standings.add(
            new LoggedCondition(
                write.text().subject(),
                condition.signal(),
                condition.state(),
                since,
                at,
                findings.source(write.diffLine())));
      }
    }
    return standings;
  }
}
