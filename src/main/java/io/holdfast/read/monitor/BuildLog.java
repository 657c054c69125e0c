package io.holdfast.read.monitor;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.GoString;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the operator events in the log of openshift-tests. When a monitor's run ends, the log has
 * all of the run's events three times (three passes), and then its start and stop time.
 */
public final class BuildLog {
  public static final String EVENT = "operator status: processing event";

  private static final Pattern PRINTED = Pattern.compile("time=\"([^\"]{20,35})\"");
  private static final Pattern LOOP_MESSAGE =
      Pattern.compile(
          "currentCondition|condition types not equal|(mapped to|cleared) bad condition");

  /** The events of one run are printed within moments. A longer pause means another run. */
  private static final Duration PRINTING_TIME = Duration.ofMinutes(5);

  private final EvidenceBuilder builder;
  private final List<Span> runs = new ArrayList<>();
  private final Set<String> descriptions = new HashSet<>();
  private final List<List<Event>> passes = new ArrayList<>();
  private @Nullable Instant printed;
  private @Nullable Instant start;
  private boolean announced;
  private boolean sawLoopMessage;
  private int firstEventLine;

  private record Event(Instant at, MonitorLine line) {}

  public BuildLog(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** The time of the latest line that has one, which gives other lines their year. */
  public @Nullable Instant printed() {
    return printed;
  }

  /** Whether the text so far is recognisable as the log of openshift-tests. */
  public boolean isRecognised() {
    return !passes.isEmpty() || !runs.isEmpty();
  }

  public boolean covers(Instant time) {
    return runs.stream().anyMatch(run -> run.contains(Ticks.of(time)));
  }

  public void line(String text, int number, boolean terminated) {
    if (text.contains(EVENT)) {
      event(text, number, terminated);
      return;
    }
    String description = ClusterData.inLog(text);
    if (description != null) {
      if (descriptions.add(description)) {
        builder.format(InputFormat.BUILD_LOG);
        ClusterData.readFromLog(description, number, builder);
      }
    } else if (text.contains("m.startTime = ")) {
      start = Timestamps.findGoTime(text);
    } else if (text.contains("m.stopTime ")) {
      endRun(Timestamps.findGoTime(text), number);
    } else if (text.contains("Computing intervals")) {
      announced |= passes.isEmpty();
    } else if (!passes.isEmpty()) {
      sawLoopMessage = sawLoopMessage || LOOP_MESSAGE.matcher(text).find();
    } else if (printed == null) {
      printed = printedAt(text);
    }
  }

  public void finish() {
    endRun(null, 0);
  }

  private void event(String text, int number, boolean terminated) {
    builder.format(InputFormat.BUILD_LOG);
    int field = text.indexOf(" event=", text.indexOf(EVENT));
    GoString quoted = field < 0 ? null : GoString.at(text, field + " event=".length());
    MonitorLine line = quoted == null ? null : MonitorLine.parse(quoted.text(), number);
    Instant now = printedAt(text);
    if (line == null || now == null) {
      if (number > 1 && terminated) {
        builder.damaged(number, "an operator event cannot be read");
      }
      return;
    }
    if (!passes.isEmpty()
        && printed != null
        && Math.abs(now.getEpochSecond() - printed.getEpochSecond()) > PRINTING_TIME.toSeconds()
        && isAfterAll(line.near(now))) {
      endRun(null, 0);
    }
    printed = now;
    Event event = new Event(line.near(now), line);
    List<Event> pass = passes.isEmpty() ? List.of() : passes.get(passes.size() - 1);
    if (pass.isEmpty()) {
      firstEventLine = number;
    }
    if (pass.isEmpty()
        || event.at().isBefore(pass.get(pass.size() - 1).at())
        || line.content().equals(pass.get(0).line().content())) {
      passes.add(new ArrayList<>());
    }
    passes.get(passes.size() - 1).add(event);
  }

  /** Whether an event happened after the earlier ones were printed, and those ended a run. */
  private boolean isAfterAll(Instant time) {
    return printed != null && time.isAfter(printed) && (sawLoopMessage || passes.size() > 1);
  }

  private void endRun(@Nullable Instant stop, int line) {
    if (!passes.isEmpty()) {
      addRun(stop, line);
    }
    passes.clear();
    start = null;
    announced = false;
    sawLoopMessage = false;
  }

  private void addRun(@Nullable Instant stop, int line) {
    List<Event> events = distinctEvents();
    Instant first = events.get(0).at();
    Instant last = events.get(events.size() - 1).at();
    boolean bounded = start != null && stop != null;
    // A log that is cut at the top begins in the middle of a pass. The next one is whole.
    boolean wholePass = passes.size() > 1 || announced || (!sawLoopMessage && firstEventLine > 2);
    boolean complete = bounded && wholePass;
    Instant from = complete ? requireNonNull(Timestamps.earlier(start, first)) : first;
    Instant to = requireNonNull(Timestamps.later(stop, last));
    Span span = Span.closed(from, to);
    // A job's log may hold the output of one step twice.
    if (runs.stream().anyMatch(known -> known.hull(span).equals(known))) {
      return;
    }
    runs.add(span);
    MonitorRecords records = new MonitorRecords(builder);
    events.forEach(event -> records.add(event.line().interval(event.at())));
    Extent extent = complete ? Extent.COMPLETE : Extent.EXCERPT;
    builder.add(new Coverage(from, to, extent, false, false, builder.source(line)));
    if (!complete) {
      String problem =
          bounded
              ? "begins in the middle of the operator events"
              : "ends before the monitor's stop time";
      String message = "the log " + problem + ", so changes may be missing";
      builder.notUnderstood(Unused.Reason.CUT_LOG, firstEventLine, message);
    }
  }

  /** The longest pass, whose order is right, with anything that only the others have. */
  private List<Event> distinctEvents() {
    List<Event> events =
        new ArrayList<>(Collections.max(passes, Comparator.comparingInt(List::size)));
    Set<List<Object>> seen = new HashSet<>();
    events.forEach(event -> seen.add(event.line().content()));
    passes.stream()
        .flatMap(List::stream)
        .filter(event -> seen.add(event.line().content()))
        .forEach(events::add);
    events.sort(Comparator.comparing(Event::at));
    return events;
  }

  private static @Nullable Instant printedAt(String text) {
    Matcher found = PRINTED.matcher(text);
    return found.find() ? Timestamps.tryParse(found.group(1)) : null;
  }
}
