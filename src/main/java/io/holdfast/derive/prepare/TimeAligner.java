package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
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

/** Puts the evidence whose times lack a year, a date or a clock on one axis with the rest. */
public record TimeAligner(ClusterEvidence dossier, TimePrecision clock) {
  public static TimeAligner resolve(ClusterEvidence undated) {
    YearResolver years = YearResolver.resolve(undated);
    Instant given = undated.given().capturedAt();
    List<FileEvidence> files = new ArrayList<>(years.dossier().evidence());
    Optional<Instant> known =
        newest(files, TimePrecision.YEARLESS).or(() -> Optional.ofNullable(given));
    TimePrecision clock = years.known() ? TimePrecision.DATED : TimePrecision.YEARLESS;
    if (known.isEmpty()
        && files.stream()
            .anyMatch(
                file ->
                    file.clock() != TimePrecision.DATED
                        || file.all(Snapshot.class).findAny().isPresent())) {
      clock =
          newest(files, TimePrecision.DATELESS).isPresent()
              ? TimePrecision.DATELESS
              : TimePrecision.RELATIVE;
    } else if (known.isEmpty()) {
      clock = TimePrecision.DATED;
    }
    known.ifPresent(
        time ->
            files.replaceAll(
                file -> file.clock() == TimePrecision.DATELESS ? onDayOf(file, time) : file));
    Optional<Instant> capture =
        Optional.ofNullable(given).or(() -> newest(files, TimePrecision.DATELESS));
    capture.ifPresent(
        time ->
            files.replaceAll(
                file ->
                    file.clock() == TimePrecision.RELATIVE
                        ? endingAt(file, time, given == null)
                        : file));
    return new TimeAligner(new ClusterEvidence(undated.given(), files), clock);
  }

  /** Of the files that state at least so much. */
  private static Optional<Instant> newest(List<FileEvidence> files, TimePrecision least) {
    return files.stream()
        .filter(file -> file.clock().compareTo(least) <= 0)
        .flatMap(YearResolver::times)
        .max(Comparator.naturalOrder());
  }

  private static FileEvidence onDayOf(FileEvidence file, Instant known) {
    long days =
        YearResolver.times(file)
            .findFirst()
            .map(time -> Math.round(Duration.between(time, known).toMinutes() / 1440.0))
            .orElse(0L);
    return told(
        file.retimed(time -> time.plus(Duration.ofDays(days))),
        "its times of day are taken to be on the day nearest to the other evidence");
  }

  private static FileEvidence endingAt(FileEvidence file, Instant capture, boolean guessed) {
    FileEvidence moved =
        file.retimed(
            time -> {
              Instant shifted = capture.plus(Duration.between(TimePrecision.NOW, time));
              return Ticks.fits(shifted) ? shifted : capture;
            });
    return guessed
        ? told(
            moved,
            "its ages are counted back from the newest time in the other evidence; --captured-at"
                + " gives a better one")
        : moved;
  }

  private static FileEvidence told(FileEvidence file, String guess) {
    return file.plus(
        new Warning(Warning.Code.NO_CLOCK, guess, FileLocation.of(file.input().path())));
  }
}
