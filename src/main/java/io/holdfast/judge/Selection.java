package io.holdfast.judge;

import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a recording, and of the rules, that the user asks about. An empty list selects
 * everything.
 *
 * @param monitorRun counts monitor runs from 1
 */
public record Selection(
    List<Glob> only,
    List<Glob> skip,
    List<Glob> subjects,
    @Nullable Integer monitorRun,
    @Nullable Instant since,
    @Nullable Instant until) {
  public static final Selection NONE =
      new Selection(List.of(), List.of(), List.of(), null, null, null);

  public boolean narrows() {
    return !only.isEmpty()
        || !skip.isEmpty()
        || !subjects.isEmpty()
        || monitorRun != null
        || since != null
        || until != null;
  }

  public boolean keeps(Rule rule) {
    return (only.isEmpty() || Glob.anyMatches(only, rule.id()))
        && !Glob.anyMatches(skip, rule.id());
  }

  public boolean keeps(Subject subject) {
    return subjects.isEmpty() || Glob.anyMatches(subjects, subject);
  }

  /** The selected time. Throws {@link BadInputException} if there is no such monitor run. */
  public Span time(Recording recording) {
    Span span =
        new Span(
            since == null ? Ticks.BEGINNING : Ticks.of(since),
            until == null ? Ticks.FOREVER : Ticks.lastOf(until) + 1);
    if (monitorRun == null) {
      return span;
    }
    List<Window.Part> runs = recording.window(Names.MONITORED).parts();
    if (monitorRun < 1 || monitorRun > runs.size()) {
      String count = runs.size() + " monitored " + (runs.size() == 1 ? "window" : "windows");
      throw new BadInputException("--phase " + monitorRun + ": the inputs have " + count);
    }
    return span.intersect(runs.get(monitorRun - 1).span());
  }
}
