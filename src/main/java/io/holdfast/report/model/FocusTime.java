package io.holdfast.report.model;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.report.prose.Phrases;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A moment that the user asks about.
 *
 * @param day in UTC; null if the recording is to tell
 * @param reach how far to look to each side
 */
public record FocusTime(@Nullable LocalDate day, LocalTime time, Duration reach) {
  /** Throws {@link BadInputException} if the recording does not tell the day. */
  long in(Recording recording) {
    if (day != null) {
      return tick(recording.yearKnown() ? day : day.withYear(FileEvidence.NO_YEAR));
    }
    Span span =
        Stream.of(Names.UPGRADE, Names.MONITORED)
            .flatMap(name -> recording.window(name).parts().stream())
            .map(Window.Part::span)
            .reduce(Span::hull)
            .orElse(new Span(recording.end() - Ticks.of(Duration.ofHours(12)), recording.end()));
    Span near =
        new Span(
            span.from() - Ticks.of(reach), Math.min(span.to(), recording.end()) + Ticks.of(reach));
    List<Long> fitting =
        LocalDate.ofInstant(Ticks.instant(near.from()), ZoneOffset.UTC)
            .datesUntil(LocalDate.ofInstant(Ticks.instant(near.to()), ZoneOffset.UTC).plusDays(1))
            .map(this::tick)
            .filter(near::contains)
            .limit(2)
            .toList();
    if (fitting.size() != 1 && !recording.subjects().isEmpty()) {
      throw new BadInputException(
          "--around: "
              + time
              + " comes "
              + (fitting.isEmpty() ? "on no day" : "on several days")
              + " of "
              + new Phrases(recording.precision()).span(span)
              + " UTC; give the date too");
    }
    return fitting.isEmpty() ? Ticks.BEGINNING : fitting.get(0);
  }

  private long tick(LocalDate date) {
    return Ticks.of(date.atTime(time).toInstant(ZoneOffset.UTC));
  }
}
