package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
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

/** Pairs each of origin's JUnit files with the recording of its run, if the inputs have one. */
public final class SuiteRuns {
  private final ClusterEvidence evidence;
  private final EvidenceKnowledge.Origin origin;
  private final List<Coverage> wholeWatches;
  private final List<JunitFile> junitFiles = new ArrayList<>();

  /**
   * One file.
   *
   * @param known as much of its run as the file shows; null if it has no time at all
   * @param recording the complete watch of its run; null if the inputs lack that
   */
  public record JunitFile(
      FileEvidence file, SuiteRun suite, @Nullable Span known, @Nullable Coverage recording) {}

  public SuiteRuns(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    this.evidence = evidence;
    this.origin = knowledge.evidence().origin();
    this.wholeWatches =
        evidence
            .all(Coverage.class)
            .filter(watch -> watch.extent().watchesAll())
            .sorted(Comparator.comparing(Coverage::from))
            .toList();
    for (FileEvidence file : evidence.evidence()) {
      file.all(SuiteRun.class).forEach(suite -> junitFiles.add(pair(file, suite)));
    }
  }

  private JunitFile pair(FileEvidence file, SuiteRun suite) {
    Optional<Span> quoted =
        Stream.concat(
                file.observedTimes(),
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
    Span known = Stream.concat(quoted.stream(), start.stream()).reduce(Span::hull).orElse(null);
    return new JunitFile(file, suite, known, recording);
  }

  private static boolean holdsMostOf(Span watch, Span quoted) {
    return watch.contains(quoted.from() + (quoted.to() - quoted.from()) / 2);
  }

  private Span withLead(Coverage watch) {
    return Span.closed(watch.from().minus(origin.suiteStartsUpTo()), watch.to());
  }

  private boolean upgradesIn(Coverage watch) {
    Stream<Instant> progress =
        evidence
            .all(Change.class)
            .filter(change -> change.subject().equals(Subject.CLUSTER_VERSION))
            .filter(
                c -> c.signal().equals(Names.PROGRESSING) && c.state().value().equals(Names.TRUE))
            .map(Change::at);
    return Stream.concat(evidence.all(Marker.class).map(Marker::at), progress)
        .anyMatch(time -> watch.span().contains(Ticks.of(time)));
  }

  public List<JunitFile> all() {
    return junitFiles;
  }

  /** The files whose runs have no recording among the inputs. */
  public List<JunitFile> unrecorded() {
    return junitFiles.stream().filter(junit -> junit.recording() == null).toList();
  }

  public Optional<JunitFile> of(FileEvidence file) {
    return junitFiles.stream()
        .filter(junit -> junit.suite().source().path().equals(file.input().path()))
        .findFirst();
  }

  public boolean isFromJunit(FileLocation source) {
    return junitFiles.stream()
        .anyMatch(junit -> junit.suite().source().path().equals(source.path()));
  }

  /** The only complete watch, if there is just one. */
  public Optional<Coverage> onlyWatch() {
    return wholeWatches.stream()
        .findFirst()
        .filter(
            first -> wholeWatches.stream().allMatch(other -> other.span().overlaps(first.span())));
  }

  /** Returns the evidence, with each JUnit file of an unrecorded run marked as an excerpt. */
  public ClusterEvidence withExcerpts() {
    return unrecorded().isEmpty() ? evidence : evidence.map(this::withExcerpt);
  }

  private FileEvidence withExcerpt(FileEvidence file) {
    JunitFile junit = of(file).orElse(null);
    if (junit == null
        || junit.recording() != null
        || file.all(SuiteRun.class).findAny().isEmpty()
        || (junit.suite().upgradeFrom() == null
            && file.observations().stream().noneMatch(this::isJudged))) {
      return file;
    }
    Span span = spanOf(junit);
    return file.plus(
        Coverage.excerpt(
            Ticks.instant(span.from()), Ticks.instant(span.to()), junit.suite().source()));
  }

  private boolean isJudged(Observation one) {
    return one instanceof Change
        || one instanceof AbnormalSpan
        || (one instanceof TestFailure test && !origin.rulesOf(test.test()).isEmpty());
  }

  /** A file with no time is placed at the newest time of the other evidence. */
  private Span spanOf(JunitFile junit) {
    if (junit.known() != null) {
      return junit.known();
    }
    Instant newest = evidence.newest().orElse(TimePrecision.NOW);
    return Span.closed(newest, newest);
  }

  public OriginReports reports() {
    List<OriginReports.Failure> failures = new ArrayList<>();
    for (JunitFile junit : unrecorded()) {
      for (TestFailure test : junit.file().all(TestFailure.class).toList()) {
        failures.add(new OriginReports.Failure(test, origin.rulesOf(test.test()), spanOf(junit)));
      }
    }
    return new OriginReports(
        junitFiles.stream().map(JunitFile::suite).toList(), failures, JobReport.of(evidence));
  }
}
