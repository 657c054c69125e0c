package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.Snapshot;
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
public record YearResolver(ClusterEvidence dossier, boolean known) {
  static YearResolver resolve(ClusterEvidence dossier) {
    Optional<Instant> anchor =
        dossier.evidence().stream()
            .filter(YearResolver::isYearless)
            .flatMap(YearResolver::times)
            .min(Comparator.naturalOrder());
    Integer year = dossier.given().year();
    if (anchor.isEmpty()) {
      return new YearResolver(
          dossier, dossier.given().capturedAt() != null || dated(dossier).findAny().isPresent());
    }
    Optional<Instant> dated =
        dated(dossier)
            .max(Comparator.naturalOrder())
            .or(() -> Optional.ofNullable(dossier.given().capturedAt()));
    // Line up the files with each other first, since one may begin in December and one in January.
    List<FileEvidence> files =
        dossier.evidence().stream().map(file -> nearest(file, anchor.get())).toList();
    Instant first =
        files.stream()
            .filter(YearResolver::isYearless)
            .flatMap(YearResolver::times)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    int shift =
        year != null || dated.isEmpty()
            ? Objects.requireNonNullElse(year, FileEvidence.NO_YEAR) - yearOf(first)
            : shiftTowards(first, dated.get());
    List<FileEvidence> moved = files.stream().map(file -> shifted(file, shift)).toList();
    return new YearResolver(
        new ClusterEvidence(dossier.given(), moved), year != null || dated.isPresent());
  }

  private static Stream<Instant> dated(ClusterEvidence dossier) {
    return dossier.evidence().stream()
        .filter(file -> file.clock() == TimePrecision.DATED)
        .flatMap(file -> file.observations().stream())
        .flatMap(YearResolver::times);
  }

  public static Optional<Instant> newest(ClusterEvidence dossier) {
    return dossier.evidence().stream().flatMap(YearResolver::times).max(Comparator.naturalOrder());
  }

  /** The times that show when a file's evidence was taken. */
  public static Stream<Instant> times(FileEvidence file) {
    return file.observations().stream().flatMap(YearResolver::times);
  }

  private static Stream<Instant> times(Observation observation) {
    if (observation instanceof Coverage watch) {
      return Stream.of(watch.from(), watch.to());
    }
    if (observation instanceof Snapshot snapshot) {
      return Stream.ofNullable(snapshot.newest());
    }
    if (observation instanceof ReportedChange notice) {
      return Stream.of(notice.first(), notice.last());
    }
    if (observation instanceof PhaseEvent event) {
      return Stream.of(event.first(), event.last());
    }
    if (observation instanceof PodHistory pod) {
      return pod.times();
    }
    if (observation instanceof LoggedCondition standing) {
      return Stream.of(standing.at());
    }
    if (observation instanceof Alert alert) {
      return Stream.ofNullable(alert.to() != null ? alert.to() : alert.from());
    }
    if (observation instanceof AbnormalSpan spell) {
      return Stream.of(spell.from(), spell.to()).filter(Objects::nonNull);
    }
    if (observation instanceof NodeStep step) {
      return Stream.of(step.from());
    }
    return observation instanceof Change change ? Stream.of(change.at()) : Stream.empty();
  }

  private static FileEvidence nearest(FileEvidence file, Instant anchor) {
    return times(file)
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
