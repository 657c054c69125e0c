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

/** The runs of a monitor, in time order and apart, however many files tell of each. */
public record MonitorRuns(List<MonitorRun> list) {
  private static final Set<String> WITH_SPELLS =
      Set.of(Names.AVAILABLE, Names.DEGRADED, Names.PROGRESSING);

  /** One run, with the most that any file holds of it. */
  public record MonitorRun(
      Span span, Extent extent, boolean nodes, boolean pods, FileLocation source) {
    public boolean isWhole() {
      return extent != Extent.EXCERPT;
    }

    /** Whether it would have seen any operator, and not only those that it shows. */
    public boolean watchesAll() {
      return isWhole() && extent != Extent.STREAM;
    }

    /** Whether every change of this signal is on record. */
    public boolean covers(Subject subject, String signal) {
      return switch (extent) {
        case COMPLETE -> subject.isMonitored();
        case SPANS -> subject.isOperator() && WITH_SPELLS.contains(signal);
        case STREAM, EXCERPT -> false;
      };
    }

    MonitorRun over(Span other) {
      return new MonitorRun(other, extent, nodes, pods, source);
    }
  }

  public static MonitorRuns of(ClusterEvidence dossier, OpenShiftKnowledge knowledge) {
    List<MonitorRun> all =
        dossier
            .all(Coverage.class)
            .map(
                watch ->
                    new MonitorRun(
                        watch.span(), watch.extent(), watch.nodes(), watch.pods(), watch.source()))
            .sorted(Comparator.comparingLong(phase -> phase.span().from()))
            .toList();
    List<MonitorRun> phases = joined(all.stream().filter(MonitorRun::watchesAll).toList());
    Truth changes =
        Truth.during(changeTimes(dossier).map(time -> Span.tick(Ticks.of(time))).toList());
    for (Extent lesser : List.of(Extent.STREAM, Extent.EXCERPT)) {
      addRest(
          joined(all.stream().filter(phase -> phase.extent() == lesser).toList()),
          phases,
          changes,
          Ticks.of(knowledge.sameChangeWithin()));
    }
    phases.sort(Comparator.comparingLong(phase -> phase.span().from()));
    return new MonitorRuns(List.copyOf(phases));
  }

  /** A lesser record adds only the time in which it has changes that no better one can have. */
  private static void addRest(
      List<MonitorRun> lesser, List<MonitorRun> phases, Truth changes, long slack) {
    Truth better = Truth.during(phases.stream().map(MonitorRun::span).toList());
    Truth near =
        Truth.during(
            phases.stream()
                .map(p -> new Span(p.span().from() - slack, p.span().to() + slack))
                .toList());
    Truth news = changes.and(near.not());
    for (MonitorRun phase : lesser) {
      for (Span rest : better.not().spans(Truth.SURE, phase.span())) {
        if (rest.equals(phase.span()) || news.max(rest) > 0) {
          phases.add(phase.over(rest));
        }
      }
    }
  }

  private static Stream<Instant> changeTimes(ClusterEvidence dossier) {
    return Stream.of(
            dossier.all(Change.class).filter(Change::isEdge).map(Change::at),
            dossier.all(ReportedChange.class).map(ReportedChange::first),
            dossier.all(AbnormalSpan.class).flatMap(spell -> Stream.ofNullable(spell.from())))
        .flatMap(times -> times);
  }

  /** Records that mostly overlap are of one run. Others are kept apart. */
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
        MonitorRun best = next.extent().compareTo(last.extent()) < 0 ? next : last;
        joined.set(
            joined.size() - 1,
            new MonitorRun(
                last.span().hull(next.span()),
                best.extent(),
                last.nodes() || next.nodes(),
                last.pods() || next.pods(),
                best.source()));
      }
    }
    return joined;
  }

  private static long size(Span span) {
    return span.to() - span.from();
  }

  public @Nullable MonitorRun at(long tick) {
    for (MonitorRun phase : list) {
      if (phase.span().contains(tick)) {
        return phase;
      }
    }
    return null;
  }

  public Optional<MonitorRun> last() {
    return list.isEmpty() ? Optional.empty() : Optional.of(list.get(list.size() - 1));
  }

  public Truth where(Predicate<MonitorRun> test) {
    return Truth.during(list.stream().filter(test).map(MonitorRun::span).toList());
  }

  public Truth watched() {
    return where(MonitorRun::isWhole);
  }

  /** The window "monitored". The monitor of a final excerpt may have run on. */
  public Window window(long end) {
    boolean runsOn = last().filter(phase -> !phase.isWhole()).isPresent();
    Truth outside =
        Truth.during(new Span(runsOn ? end : Ticks.FOREVER, Ticks.FOREVER)).atMost(Truth.UNKNOWN);
    return Window.of(
        list.stream()
            .map(phase -> new Window.Part(phase.span(), Basis.OBSERVED, phase.source()))
            .toList(),
        outside);
  }
}
