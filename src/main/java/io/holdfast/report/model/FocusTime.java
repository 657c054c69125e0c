package io.holdfast.report.model;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time that {@code --around} asks about.
 *
 * @param day in UTC; null if the user gave no date
 * @param reach how far to look before and after it
 */
public record FocusTime(@Nullable LocalDate day, LocalTime time, Duration reach) {
  /** The span that holds the upgrades and the monitor's runs, if there are any. */
  public static Optional<Span> defaultFocus(Recording recording) {
    return Stream.of(Names.UPGRADE, Names.MONITORED)
        .flatMap(name -> recording.window(name).parts().stream())
        .map(Window.Part::span)
        .reduce(Span::hull);
  }

  /** Returns the tick. With no date, exactly one day of the recording must contain the time. */
  long resolve(Recording recording, Function<Span, String> spanFormat) {
    if (day != null) {
      return tick(recording.yearKnown() ? day : day.withYear(FileEvidence.NO_YEAR));
    }
    long end = recording.end();
    Span span = defaultFocus(recording).orElse(new Span(end - Ticks.of(Duration.ofHours(12)), end));
    Span near = new Span(span.from() - Ticks.of(reach), Math.min(span.to(), end) + Ticks.of(reach));
    List<Long> matches =
        LocalDate.ofInstant(Ticks.instant(near.from()), ZoneOffset.UTC)
            .datesUntil(LocalDate.ofInstant(Ticks.instant(near.to()), ZoneOffset.UTC).plusDays(1))
            .map(this::tick)
            .filter(near::contains)
            .limit(2)
            .toList();
    if (matches.size() != 1 && !recording.subjects().isEmpty()) {
      throw new BadInputException(
          "--around: %s comes on %s of %s UTC; give the date too"
              .formatted(
                  time, matches.isEmpty() ? "no day" : "several days", spanFormat.apply(span)));
    }
    return matches.isEmpty() ? Ticks.BEGINNING : matches.get(0);
  }

  private long tick(LocalDate date) {
    return Ticks.of(date.atTime(time).toInstant(ZoneOffset.UTC));
  }
}
