package io.holdfast.derive;

import io.holdfast.timeline.Clock;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.Source;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Warning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts the evidence whose times lack a year, a date or a clock on one axis with the rest. */
record Clocks(Dossier dossier, Clock clock) {
  static Clocks resolve(Dossier undated) {
    Years years = Years.resolve(undated);
    Instant given = undated.given().capturedAt();
    List<Evidence> files = new ArrayList<>(years.dossier().evidence());
    Optional<Instant> known = newest(files, Clock.YEARLESS).or(() -> Optional.ofNullable(given));
    Clock clock = years.known() ? Clock.DATED : Clock.YEARLESS;
    if (known.isEmpty()
        && files.stream()
            .anyMatch(
                file ->
                    file.clock() != Clock.DATED
                        || file.all(Snapshot.class).findAny().isPresent())) {
      clock = newest(files, Clock.DATELESS).isPresent() ? Clock.DATELESS : Clock.RELATIVE;
    } else if (known.isEmpty()) {
      clock = Clock.DATED;
    }
    known.ifPresent(
        time ->
            files.replaceAll(file -> file.clock() == Clock.DATELESS ? onDayOf(file, time) : file));
    Optional<Instant> capture = Optional.ofNullable(given).or(() -> newest(files, Clock.DATELESS));
    capture.ifPresent(
        time ->
            files.replaceAll(
                file ->
                    file.clock() == Clock.RELATIVE ? endingAt(file, time, given == null) : file));
    return new Clocks(new Dossier(undated.given(), files), clock);
  }

  /** Of the files that state at least so much. */
  private static Optional<Instant> newest(List<Evidence> files, Clock least) {
    return files.stream()
        .filter(file -> file.clock().compareTo(least) <= 0)
        .flatMap(Years::times)
        .max(Comparator.naturalOrder());
  }

  private static Evidence onDayOf(Evidence file, Instant known) {
    long days =
        Years.times(file)
            .findFirst()
            .map(time -> Math.round(Duration.between(time, known).toMinutes() / 1440.0))
            .orElse(0L);
    return told(
        file.retimed(time -> time.plus(Duration.ofDays(days))),
        "its times of day are taken to be on the day nearest to the other evidence");
  }

  private static Evidence endingAt(Evidence file, Instant capture, boolean guessed) {
    Evidence moved =
        file.retimed(
            time -> {
              Instant shifted = capture.plus(Duration.between(Clock.NOW, time));
              return Ticks.fits(shifted) ? shifted : capture;
            });
    return guessed
        ? told(
            moved,
            "its ages are counted back from the newest time in the other evidence; --captured-at"
                + " gives a better one")
        : moved;
  }

  private static Evidence told(Evidence file, String guess) {
    return file.plus(new Warning("no-clock", guess, Source.of(file.input().path())));
  }
}
