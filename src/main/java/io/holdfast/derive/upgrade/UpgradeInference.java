package io.holdfast.derive.upgrade;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Upgrade.Result;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import io.holdfast.timeline.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds upgrades in the subjects' signals, where no marker or history records them. */
record UpgradeInference(DerivationContext context, Map<Subject, History> subjects, Span install) {
  /** Returns an upgrade for each span in which ClusterVersion is Progressing, but the install. */
  List<Upgrade> progressing(Span within) {
    Signal signal = cvoProgressing();
    List<Upgrade> upgrades = new ArrayList<>();
    for (Span span : signal.is(Names.TRUE).spans(Truth.SURE, within)) {
      FileLocation source = requireNonNull(signal.at(span.from())).source();
      Segment after = within.contains(span.to()) ? signal.at(span.to()) : null;
      if (!install.contains(span.from())) {
        upgrades.add(
            after == null
                ? Upgrades.open(span, source)
                : Upgrades.of(span, false, Basis.OBSERVED, source)
                    .withResult(Result.COMPLETED, ""));
      }
    }
    return upgrades;
  }

  /**
   * Infers one upgrade that spans all its signs: operators that change version or differ in version
   * at the capture, and Progressing of the operator that progresses only in upgrades.
   */
  List<Upgrade> inferred(Span within, boolean fromProgress) {
    List<Segment> signs = new ArrayList<>();
    UpgradeVersions.changes(context, within)
        .map(c -> new Segment(Span.tick(Ticks.of(c.at())), c.state(), Basis.INFERRED, c.source()))
        .forEach(signs::add);
    if (fromProgress || !signs.isEmpty()) {
      signs.addAll(progress(context.knowledge().progressesOnlyInUpgrades(), within));
    }
    List<Segment> versions =
        subjects.keySet().stream()
            .filter(context::isInPayload)
            .flatMap(s -> Stream.ofNullable(signal(s, Names.VERSION).at(within.to() - 1)))
            .filter(version -> Versions.release(version.value()) != null)
            .toList();
    if (versions.stream().map(Segment::value).distinct().count() > 1) {
      signs.add(versions.get(0).over(Span.tick(within.to() - 1)));
    }
    if (signs.isEmpty()) {
      return List.of();
    }
    Span span =
        signs.stream().map(Segment::span).reduce(Span::hull).orElseThrow().intersect(within);
    if (context.runs().at(span.from()) != null) {
      // Under a monitor, the upgrade was under way once its first operator began to roll out.
      long first =
          subjects.keySet().stream()
              .filter(Subject::isOperator)
              .flatMap(s -> progress(s, within).stream())
              .mapToLong(segment -> segment.span().from())
              .min()
              .orElse(span.from());
      span = new Span(Math.max(within.from(), Math.min(first, span.from())), span.to());
    }
    boolean open = span.to() >= context.end();
    return List.of(Upgrades.of(span, open, Basis.INFERRED, signs.get(0).source()));
  }

  /** For {@code --assume-upgrade}: one upgrade over all the evidence after the install. */
  List<Upgrade> assumed() {
    long first =
        subjects.values().stream()
            .flatMap(subject -> subject.signals().entrySet().stream())
            // A derived signal may have a value for all time, which is no evidence of any time.
            .filter(signal -> !Names.isDerived(signal.getKey()))
            .map(Map.Entry::getValue)
            .flatMap(s -> s.segments().stream().filter(one -> one.basis() != Basis.HINTED).limit(1))
            .mapToLong(segment -> segment.span().from())
            .min()
            .orElse(context.end());
    long from = context.runs().stream().findFirst().map(run -> run.span().from()).orElse(first);
    Span span = new Span(Math.max(from, Math.min(install.to(), context.end() - 1)), context.end());
    return span.isEmpty() || context.end() <= Ticks.BEGINNING
        ? List.of()
        : List.of(Upgrades.of(span, true, Basis.ASSUMED, FileLocation.of("--assume-upgrade")));
  }

  Signal cvoProgressing() {
    return signal(Subject.CLUSTER_VERSION, Names.PROGRESSING);
  }

  private List<Segment> progress(Subject subject, Span within) {
    return signal(subject, Names.PROGRESSING).within(within).stream()
        .filter(s -> s.is(Names.TRUE) && s.basis() != Basis.HINTED)
        .toList();
  }

  private Signal signal(Subject subject, String name) {
    History history = subjects.get(subject);
    return history == null ? Signal.UNKNOWN : history.signal(name);
  }
}
