package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.TimePrecision;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a year to the files whose times have none. {@code known} is false if none could be. */
record YearResolver(ClusterEvidence evidence, boolean known) {
  static YearResolver resolve(ClusterEvidence evidence) {
    Optional<Instant> anchor = firstYearless(evidence.evidence());
    Optional<Instant> dated =
        evidence
            .files()
            .filter(file -> file.clock() == TimePrecision.DATED)
            .flatMap(FileEvidence::observedTimes)
            .max(Comparator.naturalOrder())
            .or(() -> Optional.ofNullable(evidence.given().capturedAt()));
    Integer year = evidence.given().year();
    if (anchor.isEmpty()) {
      return new YearResolver(evidence, dated.isPresent());
    }
    // Line up the files with each other first, since one may begin in December and one in January.
    List<FileEvidence> files = evidence.files().map(file -> nearest(file, anchor.get())).toList();
    Instant first = firstYearless(files).orElseThrow();
    int shift =
        year != null || dated.isEmpty()
            ? Objects.requireNonNullElse(year, FileEvidence.NO_YEAR) - yearOf(first)
            : shiftTowards(first, dated.get());
    List<FileEvidence> moved = files.stream().map(file -> shifted(file, shift)).toList();
    return new YearResolver(
        new ClusterEvidence(evidence.given(), moved), year != null || dated.isPresent());
  }

  private static Optional<Instant> firstYearless(List<FileEvidence> files) {
    return files.stream()
        .filter(YearResolver::isYearless)
        .flatMap(FileEvidence::observedTimes)
        .min(Comparator.naturalOrder());
  }

  private static FileEvidence nearest(FileEvidence file, Instant anchor) {
    return file.observedTimes()
        .findFirst()
        .map(time -> shifted(file, shiftTowards(time, anchor)))
        .orElse(file);
  }

  private static int shiftTowards(Instant time, Instant target) {
    int guess = yearOf(target) - yearOf(time);
    return Stream.of(guess, guess - 1, guess + 1)
        .min(Comparator.comparing(years -> Duration.between(plusYears(time, years), target).abs()))
        .orElseThrow();
  }

  private static FileEvidence shifted(FileEvidence file, int years) {
    return !isYearless(file) || years == 0 ? file : file.retimed(time -> plusYears(time, years));
  }

  private static boolean isYearless(FileEvidence file) {
    return file.clock() == TimePrecision.YEARLESS;
  }

  /** The end of a span can fall on a 29 February that its real year lacks. That is 1 March. */
  private static Instant plusYears(Instant time, int years) {
    OffsetDateTime before = time.atOffset(ZoneOffset.UTC);
    OffsetDateTime after = before.plusYears(years);
    return after.plusDays(after.getDayOfMonth() == before.getDayOfMonth() ? 0 : 1).toInstant();
  }

  private static int yearOf(Instant time) {
    return time.atOffset(ZoneOffset.UTC).getYear();
  }
}
