package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.MetricNames;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When Prometheus's samples record the operators, over all files. */
public record SampledTimes(ClusterEvidence evidence) {
  /**
   * Each job is scraped at its own moment within the step. So an export is complete only from the
   * last first sample to the first last one.
   */
  Span withoutRaggedEnds(Span run) {
    long step =
        evidence
            .all(Samples.class)
            .mapToLong(one -> Ticks.of(Duration.ofMillis(one.stepMillis())))
            .max()
            .orElse(0);
    if (step == 0) {
      return run;
    }
    Stream<Span> ofAlerts =
        evidence
            .all(KindCoverage.class)
            .filter(one -> one.kind().equals(Kind.ALERT.apiName()))
            .flatMap(
                one ->
                    one.from() == null || one.to() == null
                        ? Stream.empty()
                        : Stream.of(Span.closed(one.from(), one.to())));
    List<Span> spans =
        Stream.concat(
                evidence.all(Samples.class).map(one -> Span.closed(one.from(), one.to())), ofAlerts)
            .toList();
    long from =
        spans.stream()
            .mapToLong(Span::from)
            .filter(at -> at < run.from() + step)
            .reduce(run.from(), Math::max);
    long to =
        spans.stream()
            .mapToLong(Span::to)
            .filter(at -> at > run.to() - step + Ticks.of(Duration.ofMillis(1)))
            .reduce(run.to(), Math::min);
    return from < to ? new Span(from, to) : run;
  }

  /** True from each sample of an operator to the scrape after it. */
  private Truth ofOperators() {
    return Truth.during(
        evidence
            .all(Samples.class)
            .filter(
                run ->
                    List.of(MetricNames.CONDITIONS, MetricNames.UP).contains(run.metric())
                        && !run.label("name").equals(Subject.CLUSTER_VERSION.name()))
            .map(run -> Span.closed(run.from(), run.to().plusMillis(run.stepMillis())))
            .toList());
  }

  /** Whether the operators were sampled for most of a span. */
  public boolean coverMostOf(Span span) {
    long sampled =
        ofOperators().spans(Truth.SURE, span).stream()
            .mapToLong(part -> part.to() - part.from())
            .sum();
    return sampled > (span.to() - span.from()) / 2;
  }

  /** A warning for each long time in which the export has no sample of any operator. */
  public Stream<Warning> gaps() {
    Optional<Span> all =
        evidence
            .all(Samples.class)
            .map(run -> Span.closed(run.from(), run.to()))
            .reduce(Span::hull);
    Truth sampled = all.isEmpty() ? Truth.constant(Truth.FALSE) : ofOperators();
    if (all.isEmpty() || sampled.max() < 0) {
      return Stream.empty();
    }
    List<Span> gaps =
        sampled.not().spans(Truth.SURE, all.get()).stream()
            .filter(gap -> gap.longerThan(ClusterKnowledge.builtIn().samples().longestStep()))
            .toList();
    return gaps.stream().max(Comparator.comparing(Span::length)).stream()
        .map(
            gap ->
                new Warning(
                    Warning.Code.REMARK,
                    "Prometheus has no sample of the operators for %s from %s%s. The CVO was not scraped, or the samples were lost; the other replica of Prometheus may have them"
                        .formatted(
                            Durations.format(gap.length()),
                            Ticks.instant(gap.from()).truncatedTo(ChronoUnit.SECONDS),
                            gaps.size() > 1 ? ", the longest of " + gaps.size() + " gaps" : ""),
                    null));
  }
}
