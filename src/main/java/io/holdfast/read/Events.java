package io.holdfast.read;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Observation.Channel;
import io.holdfast.timeline.Observation.Notice;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the events that tell of operators and of nodes, in both APIs and as Insights has them. */
record Events(Findings findings) {
  /** An event's name holds its first time, in nanoseconds. */
  private static final Pattern ORDER = Pattern.compile("\\.([0-7][0-9a-f]{15})(?:\\.|$)");

  static boolean is(Tree object) {
    return object.text("kind").equals("Event")
        || object.has("involvedObject")
        || object.has("regarding")
        || (object.has("lastTimestamp") && object.has("reason"));
  }

  /** Whether an event with this reason can be of use. */
  static boolean tells(String reason) {
    return reason.equals(StatusText.STATUS_CHANGED)
        || reason.equals(StatusText.VERSION_CHANGED)
        || NodeSteps.tells(reason);
  }

  void add(Tree event) {
    String reason = event.text("reason");
    if (!tells(reason)) {
      return;
    }
    Instant opened =
        time(
            event.get("firstTimestamp"),
            event.get("deprecatedFirstTimestamp"),
            event.get("eventTime"));
    Instant closed =
        time(
            event.get("series", "lastObservedTime"),
            event.get("lastTimestamp"),
            event.get("deprecatedLastTimestamp"));
    Instant first =
        opened != null
            ? opened
            : Timestamps.earlier(time(event.get("metadata", "creationTimestamp")), closed);
    if (first == null) {
      findings.damaged(event.line(), "an event has no time");
      return;
    }
    Instant last = requireNonNull(Timestamps.later(first, closed));
    String message = event.text(event.has("note") ? "note" : "message");
    StatusText text = StatusText.parse(reason, message);
    if (text == null) {
      node(event, reason, first, last);
      return;
    }
    findings.format("events");
    // Insights keeps the last time alone, and events combined for being similar the last text.
    boolean onlyLast =
        (opened == null && !event.has("metadata")) || message.startsWith("(combined");
    int count = onlyLast ? 0 : count(event, first, last);
    Matcher name = ORDER.matcher(event.get("metadata", "name").text());
    long order = !onlyLast && name.find() ? Long.parseLong(name.group(1), 16) : 0;
    for (StatusText.Clause clause : text.clauses()) {
      if (clause.value() != null) {
        findings.add(
            new Notice(
                text.subject(),
                clause.signal(),
                new State(clause.value(), null, clause.message()),
                clause.previous(),
                onlyLast ? last : first,
                count == 1 ? first : last,
                count,
                order,
                clause.implied() ? Channel.IMPLIED : Channel.EVENT,
                findings.source(event.line())));
      }
    }
  }

  private void node(Tree event, String reason, Instant first, Instant last) {
    Tree about = event.get(event.has("regarding") ? "regarding" : "involvedObject");
    String sender =
        Stream.of(
                event.get("source", "component"),
                event.get("deprecatedSource", "component"),
                event.get("reportingComponent"),
                event.get("reportingController"))
            .map(Tree::text)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("kubelet");
    // The network's agent announces its start in the kubelet's words.
    if (about.text("kind").equals(Kind.NODE.apiName())
        && !about.text("name").isEmpty()
        && (!reason.equals("Starting") || sender.equals("kubelet"))) {
      findings.format("events");
      Stream.of(first, last)
          .distinct()
          .forEach(
              at ->
                  NodeSteps.ofEvent(about.text("name"), reason, at, findings.source(event.line()))
                      .ifPresent(findings::add));
    }
  }

  private static int count(Tree event, Instant first, Instant last) {
    return Stream.of(event.get("series", "count"), event.get("count"), event.get("deprecatedCount"))
        .map(Tree::text)
        .filter(text -> text.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf)
        .findFirst()
        .orElse(first.equals(last) ? 1 : 2);
  }

  /** The first of the times that is there, cut to seconds as transition times are. */
  private @Nullable Instant time(Tree... choices) {
    return Stream.of(choices)
        .flatMap(choice -> Stream.ofNullable(choice.time(findings)))
        .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
        .findFirst()
        .orElse(null);
  }
}
