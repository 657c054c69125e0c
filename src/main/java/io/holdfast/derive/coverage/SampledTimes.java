package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.MetricNames;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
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

  private Stream<Samples> operatorRuns() {
    return evidence
        .all(Samples.class)
        .filter(
            run ->
                List.of(MetricNames.CONDITIONS, MetricNames.UP).contains(run.metric())
                    && !run.label("name").equals(Subject.CLUSTER_VERSION.name()));
  }

  /** True from each sample to the scrape after it. */
  private static Truth sampled(Stream<Samples> runs) {
    return Truth.during(
        runs.map(run -> Span.closed(run.from(), run.to().plusMillis(run.stepMillis()))).toList());
  }

  /** Whether the operators' availability was sampled for most of a span. */
  public boolean coverMostOf(Span span) {
    long sampled =
        sampled(
                operatorRuns()
                    .filter(
                        run ->
                            run.metric().equals(MetricNames.UP)
                                || run.label("condition").equals(Names.AVAILABLE)))
            .spans(Truth.SURE, span)
            .stream()
            .mapToLong(part -> part.to() - part.from())
            .sum();
    return sampled > (span.to() - span.from()) / 2;
  }

  /** Warnings for the long times in which the export has no sample of any operator, or of one. */
  public Stream<Warning> gaps() {
    return Stream.concat(missedScrapes(), missingSeries());
  }

  /**
   * A condition that has a series at some times, and none at others in which the CVO was scraped.
   */
  private Stream<Warning> missingSeries() {
    Truth scraped = sampled(operatorRuns());
    Map<String, List<Samples>> byCondition =
        operatorRuns()
            .filter(
                run -> List.of(Names.AVAILABLE, Names.DEGRADED).contains(run.label("condition")))
            .collect(
                Collectors.groupingBy(
                    run -> run.label("name") + "'s " + run.label("condition"),
                    TreeMap::new,
                    Collectors.toList()));
    List<String> missing = new ArrayList<>();
    byCondition.forEach(
        (name, runs) -> {
          Truth own = sampled(runs.stream());
          longGaps(
                  scraped.and(own.not()),
                  new Span(own.spans(Truth.SURE).get(0).from(), Ticks.FOREVER))
              .stream()
              .max(Comparator.comparing(Span::length))
              .ifPresent(gap -> missing.add(name + " " + describe(gap)));
        });
    return missing.stream()
        .limit(1)
        .map(
            first ->
                new Warning(
                    Warning.Code.REMARK,
                    "the CVO was scraped, but Prometheus has no series of %s%s. A condition has none while it is Unknown or absent"
                        .formatted(
                            first,
                            missing.size() > 1
                                ? ", nor of " + (missing.size() - 1) + " more at some time"
                                : ""),
                    null));
  }

  private static List<Span> longGaps(Truth missing, Span within) {
    return missing.spans(Truth.SURE, within).stream()
        .filter(gap -> gap.longerThan(ClusterKnowledge.builtIn().samples().longestStep()))
        .toList();
  }

  private static String describe(Span gap) {
    return "for "
        + Durations.format(gap.length())
        + " from "
        + Ticks.instant(gap.from()).truncatedTo(ChronoUnit.SECONDS);
  }

  private Stream<Warning> missedScrapes() {
    Optional<Span> all =
        evidence
            .all(Samples.class)
            .map(run -> Span.closed(run.from(), run.to()))
            .reduce(Span::hull);
    Truth sampled = all.isEmpty() ? Truth.constant(Truth.FALSE) : sampled(operatorRuns());
    if (all.isEmpty() || sampled.max() < 0) {
      return Stream.empty();
    }
    List<Span> gaps = longGaps(sampled.not(), all.get());
    return gaps.stream().max(Comparator.comparing(Span::length)).stream()
        .map(
            gap ->
                new Warning(
                    Warning.Code.REMARK,
                    "Prometheus has no sample of the operators %s%s. The CVO was not scraped, or the samples were lost; the other replica of Prometheus may have them"
                        .formatted(
                            describe(gap),
                            gaps.size() > 1 ? ", the longest of " + gaps.size() + " gaps" : ""),
                    null));
  }
}
