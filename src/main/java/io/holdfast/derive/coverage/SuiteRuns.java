package io.holdfast.derive.coverage;

import io.holdfast.derive.prepare.YearResolver;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.OriginReports;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs each of origin's JUnit files with the recording of its phase, if the inputs have that. */
public final class SuiteRuns {
  private final ClusterEvidence dossier;
  private final EvidenceKnowledge.Origin origin;
  private final List<Coverage> wholeWatches;
  private final List<Run> runs = new ArrayList<>();

  /**
   * One file.
   *
   * @param known as much of its phase as the file shows; null if it has no time at all
   * @param recording the complete watch of its phase; null if the inputs lack that
   */
  public record Run(
      FileEvidence file, SuiteRun suite, @Nullable Span known, @Nullable Coverage recording) {}

  public SuiteRuns(ClusterEvidence dossier, OpenShiftKnowledge knowledge) {
    this.dossier = dossier;
    this.origin = knowledge.evidence().origin();
    this.wholeWatches =
        dossier
            .all(Coverage.class)
            .filter(watch -> watch.extent() == Extent.COMPLETE || watch.extent() == Extent.SPANS)
            .sorted(Comparator.comparing(Coverage::from))
            .toList();
    for (FileEvidence file : dossier.evidence()) {
      file.all(SuiteRun.class).forEach(suite -> runs.add(run(file, suite)));
    }
  }

  private Run run(FileEvidence file, SuiteRun suite) {
    Optional<Span> quoted =
        Stream.concat(
                YearResolver.times(file),
                Stream.of(suite.upgradeFrom(), suite.upgradeTo()).filter(Objects::nonNull))
            .map(time -> Span.closed(time, time))
            .reduce(Span::hull);
    Optional<Span> start =
        Optional.ofNullable(suite.started()).map(time -> Span.closed(time, time));
    Coverage recording =
        wholeWatches.stream()
            .filter(
                watch ->
                    quoted.isPresent()
                        ? holdsMostOf(watch.span(), quoted.get())
                        : start.isPresent()
                            ? withLead(watch).overlaps(start.get())
                            : upgradesIn(watch) == suite.upgrade())
            .reduce((earlier, later) -> quoted.isPresent() ? earlier : later)
            .orElse(null);
    return new Run(
        file,
        suite,
        Stream.concat(quoted.stream(), start.stream()).reduce(Span::hull).orElse(null),
        recording);
  }

  private static boolean holdsMostOf(Span watch, Span quoted) {
    return watch.contains(quoted.from() + (quoted.to() - quoted.from()) / 2);
  }

  private Span withLead(Coverage watch) {
    return Span.closed(watch.from().minus(origin.suiteStartsUpTo()), watch.to());
  }

  private boolean upgradesIn(Coverage watch) {
    return Stream.concat(
            dossier.all(Marker.class).map(Marker::at),
            dossier
                .all(Change.class)
                .filter(
                    change ->
                        change.subject().equals(Subject.CLUSTER_VERSION)
                            && change.signal().equals(Names.PROGRESSING)
                            && change.state().value().equals(Names.TRUE))
                .map(Change::at))
        .anyMatch(time -> watch.span().contains(Ticks.of(time)));
  }

  public List<Run> all() {
    return runs;
  }

  /** The files of phases that the inputs have no recording of. */
  public List<Run> unrecorded() {
    return runs.stream().filter(run -> run.recording() == null).toList();
  }

  public Optional<Run> of(FileEvidence file) {
    return runs.stream()
        .filter(run -> run.suite().source().path().equals(file.input().path()))
        .findFirst();
  }

  public boolean isOfJunit(FileLocation source) {
    return runs.stream().anyMatch(run -> run.suite().source().path().equals(source.path()));
  }

  /** The only complete watch, if there is just one. */
  public Optional<Coverage> onlyWatch() {
    return wholeWatches.stream()
        .findFirst()
        .filter(
            first -> wholeWatches.stream().allMatch(other -> other.span().overlaps(first.span())));
  }

  /** The dossier, in which a file that alone tells of its phase is an excerpt of it. */
  public ClusterEvidence withExcerpts() {
    if (unrecorded().isEmpty()) {
      return dossier;
    }
    return new ClusterEvidence(
        dossier.given(), dossier.evidence().stream().map(this::withExcerpt).toList());
  }

  private FileEvidence withExcerpt(FileEvidence file) {
    Run run =
        of(file)
            .filter(
                one -> one.recording() == null && file.all(SuiteRun.class).findAny().isPresent())
            .orElse(null);
    boolean tells =
        run != null
            && (run.suite().upgradeFrom() != null
                || file.observations().stream()
                    .anyMatch(
                        one ->
                            one instanceof Change
                                || one instanceof AbnormalSpan
                                || (one instanceof TestFailure test
                                    && !origin.rulesOf(test.test()).isEmpty())));
    if (run == null || !tells) {
      return file;
    }
    Span span = phaseOf(run);
    return file.plus(
        new Coverage(
            Ticks.instant(span.from()),
            Ticks.instant(span.to()),
            Extent.EXCERPT,
            false,
            false,
            run.suite().source()));
  }

  /** A file with no time stands at the newest time of the other evidence. */
  private Span phaseOf(Run run) {
    Instant newest =
        run.known() != null
            ? TimePrecision.NOW
            : YearResolver.newest(dossier).orElse(TimePrecision.NOW);
    return run.known() != null ? run.known() : Span.closed(newest, newest);
  }

  public OriginReports reports() {
    List<OriginReports.Failure> failures = new ArrayList<>();
    for (Run run : unrecorded()) {
      run.file()
          .all(TestFailure.class)
          .forEach(
              test ->
                  failures.add(
                      new OriginReports.Failure(test, origin.rulesOf(test.test()), phaseOf(run))));
    }
    return new OriginReports(runs.stream().map(Run::suite).toList(), failures);
  }
}
