package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs of a monitor, in time order and disjoint, however many files record each. */
public record MonitorRuns(List<MonitorRun> list) {
  private static final Set<String> CONDITIONS_WITH_SPANS =
      Set.of(Names.AVAILABLE, Names.DEGRADED, Names.PROGRESSING);

  /** One run, with the greatest extent that any file has of it. */
  public record MonitorRun(
      Span span, Extent extent, boolean nodes, boolean pods, FileLocation source) {
    public boolean isWhole() {
      return extent != Extent.EXCERPT;
    }

    /** Whether it would have seen any operator, and not only those that it shows. */
    public boolean watchesAll() {
      return extent.watchesAll();
    }

    /** Whether every change of this signal is on record. */
    public boolean covers(Subject subject, String signal) {
      return switch (extent) {
        case COMPLETE -> subject.isMonitored();
        case SPANS -> subject.isOperator() && CONDITIONS_WITH_SPANS.contains(signal);
        case STREAM, EXCERPT -> false;
      };
    }

    MonitorRun merged(MonitorRun other) {
      MonitorRun best = other.extent.compareTo(extent) < 0 ? other : this;
      return new MonitorRun(
          span.hull(other.span),
          best.extent,
          nodes || other.nodes,
          pods || other.pods,
          best.source);
    }

    MonitorRun over(Span other) {
      return new MonitorRun(other, extent, nodes, pods, source);
    }
  }

  public static MonitorRuns of(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    List<MonitorRun> all =
        evidence
            .all(Coverage.class)
            .map(w -> new MonitorRun(w.span(), w.extent(), w.nodes(), w.pods(), w.source()))
            .sorted(Comparator.comparingLong(run -> run.span().from()))
            .toList();
    List<MonitorRun> runs = joined(all.stream().filter(MonitorRun::watchesAll).toList());
    Truth changes =
        Truth.during(changeTimes(evidence).map(time -> Span.tick(Ticks.of(time))).toList());
    for (Extent lesser : List.of(Extent.STREAM, Extent.EXCERPT)) {
      List<MonitorRun> partial =
          joined(all.stream().filter(run -> run.extent() == lesser).toList());
      if (lesser == Extent.STREAM) {
        partial =
            partial.stream()
                .map(run -> run.over(new SampledTimes(evidence).withoutRaggedEnds(run.span())))
                .toList();
      }
      addRest(partial, runs, changes, Ticks.of(knowledge.sameChangeWithin()));
    }
    runs.sort(Comparator.comparingLong(run -> run.span().from()));
    return new MonitorRuns(List.copyOf(runs));
  }

  /** A less complete run adds only time in which it has changes that no better run can have. */
  private static void addRest(
      List<MonitorRun> lesser, List<MonitorRun> runs, Truth changes, long slack) {
    Truth better = Truth.during(runs.stream().map(MonitorRun::span).toList());
    List<Span> near =
        runs.stream().map(r -> new Span(r.span().from() - slack, r.span().to() + slack)).toList();
    Truth unmatched = changes.and(Truth.during(near).not());
    for (MonitorRun run : lesser) {
      for (Span rest : better.not().spans(Truth.SURE, run.span())) {
        if (rest.equals(run.span()) || unmatched.max(rest) > 0) {
          runs.add(run.over(rest));
        }
      }
    }
  }

  private static Stream<Instant> changeTimes(ClusterEvidence evidence) {
    return Stream.of(
            evidence.all(Change.class).filter(Change::isEdge).map(Change::at),
            evidence.all(ReportedChange.class).map(ReportedChange::first),
            evidence
                .all(AbnormalSpan.class)
                .flatMap(abnormal -> Stream.ofNullable(abnormal.from())))
        .flatMap(times -> times);
  }

  /** Runs that mostly overlap are one run. Others are kept apart. */
  private static List<MonitorRun> joined(List<MonitorRun> sorted) {
    List<MonitorRun> joined = new ArrayList<>();
    for (MonitorRun next : sorted) {
      MonitorRun last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || !last.span().overlaps(next.span())) {
        joined.add(next);
      } else if (next.isWhole()
          && 2 * size(last.span().intersect(next.span()))
              < Math.min(size(last.span()), size(next.span()))) {
        joined.add(next.over(new Span(last.span().to(), next.span().to())));
      } else {
        joined.set(joined.size() - 1, last.merged(next));
      }
    }
    return joined;
  }

  private static long size(Span span) {
    return span.to() - span.from();
  }

  public @Nullable MonitorRun at(long tick) {
    for (MonitorRun run : list) {
      if (run.span().contains(tick)) {
        return run;
      }
    }
    return null;
  }

  public Optional<MonitorRun> last() {
    return list.isEmpty() ? Optional.empty() : Optional.of(list.get(list.size() - 1));
  }

  public Stream<MonitorRun> stream() {
    return list.stream();
  }

  /** The runs of CI's monitor, without the watch streams. */
  public List<MonitorRun> monitors() {
    return stream().filter(run -> run.extent() != Extent.STREAM).toList();
  }

  public Truth where(Predicate<MonitorRun> test) {
    return Truth.during(list.stream().filter(test).map(MonitorRun::span).toList());
  }

  public Truth watched() {
    return where(MonitorRun::isWhole);
  }

  /** The window "monitored". The monitor of a final excerpt may have run on. */
  public Window window(long end) {
    boolean runsOn = last().filter(run -> !run.isWhole()).isPresent();
    Truth outside =
        Truth.during(new Span(runsOn ? end : Ticks.FOREVER, Ticks.FOREVER)).atMost(Truth.UNKNOWN);
    return Window.of(
        stream().map(run -> new Window.Part(run.span(), Basis.OBSERVED, run.source())).toList(),
        outside);
  }
}
