package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Warning;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the evidence whose times lack a year, a date or a clock on one axis with the rest. */
public record TimeAligner(ClusterEvidence evidence, TimePrecision precision) {
  public static TimeAligner resolve(ClusterEvidence undated) {
    YearResolver years = YearResolver.resolve(undated);
    Instant given = undated.given().capturedAt();
    List<FileEvidence> files = new ArrayList<>(years.evidence().evidence());
    Optional<Instant> known =
        newest(files, TimePrecision.YEARLESS).or(() -> Optional.ofNullable(given));
    TimePrecision clock = years.known() ? TimePrecision.DATED : TimePrecision.YEARLESS;
    if (known.isEmpty()) {
      clock = precisionWithoutDates(files);
    } else {
      files.replaceAll(file -> onDayOf(file, known.get()));
    }
    ExactTimes exact = new ExactTimes(files);
    Optional<Instant> printed = exact.capture(files);
    files.replaceAll(exact::withoutAges);
    Optional.ofNullable(given)
        .or(
            () ->
                Stream.concat(newest(files, TimePrecision.DATELESS).stream(), printed.stream())
                    .max(Comparator.naturalOrder()))
        .ifPresent(capture -> files.replaceAll(file -> endingAt(file, capture, given == null)));
    return new TimeAligner(new ClusterEvidence(undated.given(), files), clock);
  }

  private static TimePrecision precisionWithoutDates(List<FileEvidence> files) {
    // A JUnit file with no time of its own may still date what it quotes.
    boolean datesOccurrences =
        files.stream()
            .anyMatch(
                file ->
                    file.clock() == TimePrecision.DATED
                        && file.all(Observation.Occurrence.class).findAny().isPresent());
    if (datesOccurrences
        && files.stream()
            .flatMap(file -> file.observations().stream())
            .allMatch(
                one ->
                    one instanceof Observation.Occurrence
                        || one instanceof Observation.SuiteRun
                        || one instanceof Observation.JobResult)) {
      return TimePrecision.DATED;
    }
    if (files.stream()
        .allMatch(
            file ->
                file.clock() == TimePrecision.DATED
                    && file.all(Snapshot.class).findAny().isEmpty())) {
      return TimePrecision.DATED;
    }
    boolean hasTimeOfDay = newest(files, TimePrecision.DATELESS).isPresent();
    return hasTimeOfDay ? TimePrecision.DATELESS : TimePrecision.RELATIVE;
  }

  /** Returns the newest time in the files that have at least this precision. */
  private static Optional<Instant> newest(List<FileEvidence> files, TimePrecision least) {
    return files.stream()
        .filter(file -> file.clock().compareTo(least) <= 0)
        .flatMap(FileEvidence::observedTimes)
        .max(Comparator.naturalOrder());
  }

  private static FileEvidence onDayOf(FileEvidence file, Instant known) {
    if (file.clock() != TimePrecision.DATELESS) {
      return file;
    }
    long days =
        file.observedTimes()
            .findFirst()
            .map(time -> Math.round(Duration.between(time, known).toMinutes() / 1440.0))
            .orElse(0L);
    return withWarning(
        file.retimed(time -> time.plus(Duration.ofDays(days))),
        "its times of day are taken to be on the day nearest to the other evidence");
  }

  private static FileEvidence endingAt(FileEvidence file, Instant capture, boolean guessed) {
    if (file.clock() != TimePrecision.RELATIVE) {
      return file;
    }
    FileEvidence moved =
        file.retimed(
            time -> {
              Instant shifted = capture.plus(Duration.between(TimePrecision.NOW, time));
              return Ticks.fits(shifted) ? shifted : capture;
            });
    return guessed
        ? withWarning(
            moved,
            "its ages are counted back from the newest time in the other evidence; --captured-at"
                + " gives a better one")
        : moved;
  }

  private static FileEvidence withWarning(FileEvidence file, String guess) {
    return file.plus(
        new Warning(Warning.Code.NO_CLOCK, guess, FileLocation.of(file.input().path())));
  }
}
