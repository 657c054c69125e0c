package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.OccurrenceTimes;
import io.holdfast.derive.coverage.OccurrenceTimes.Placed;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds what a monitor or events show of the nodes' readiness and pressure, and the signal {@code
 * membership}.
 */
final class NodeConditions extends DerivationStep {
  private static final String NODES = "nodes";

  NodeConditions() {
    super(Set.of(Names.UPDATE, Names.NODE_UPDATE), Set.of(NODES));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    OccurrenceTimes times = soFar.occurrenceTimes();
    Map<Subject, List<Placed>> byNode = new TreeMap<>();
    soFar.histories(Kind.NODE).forEach(node -> byNode.put(node.subject(), new ArrayList<>()));
    times
        .of(Kind.NODE)
        .forEach(
            one ->
                byNode
                    .computeIfAbsent(one.occurrence().subject(), node -> new ArrayList<>())
                    .add(one));
    Signal watched = times.whileWatched(Kind.NODE, Names.NONE, Basis.INFERRED);
    // Newer monitors begin with a record of every node. Only then is a first NotReady that of a new
    // node.
    List<Placed> firsts =
        byNode.values().stream()
            .flatMap(
                all ->
                    all.stream()
                        .filter(one -> one.signal().equals(Names.READY) && !isEvent(one))
                        .limit(1))
            .toList();
    List<Placed> listed =
        firsts.stream().filter(one -> one.occurrence().state().value().equals(Names.TRUE)).toList();
    long listedAt =
        2 * listed.size() < firsts.size()
            ? Ticks.FOREVER
            : listed.stream()
                .mapToLong(one -> one.span().from() + soFar.context().eventLag())
                .min()
                .orElse(Ticks.FOREVER);
    return byNode.entrySet().stream()
        .map(
            node ->
                Addition.history(
                    NODES,
                    new OneNode(
                            soFar.context(),
                            soFar.history(node.getKey()),
                            node.getValue(),
                            watched,
                            listedAt)
                        .history()));
  }

  private static boolean isEvent(Placed one) {
    ClusterKnowledge.NodeReason known =
        ClusterKnowledge.builtIn().nodeReasons().get(one.occurrence().state().reasonOrEmpty());
    return known != null && known.event();
  }

  private static boolean isOutsideUpdate(Placed one) {
    ClusterKnowledge.NodeReason known =
        ClusterKnowledge.builtIn().nodeReasons().get(one.occurrence().state().reasonOrEmpty());
    return known != null && known.outsideUpdate();
  }

  /**
   * One node and its occurrences.
   *
   * @param watched has a value while a monitor recorded every change of a node
   * @param listedAt the tick by which the monitor had listed the nodes that there were
   */
  private record OneNode(
      DerivationContext context, History node, List<Placed> all, Signal watched, long listedAt) {
    History history() {
      Truth exists = node.exists().and(Truth.during(lifetime()));
      SortedMap<String, Signal> signals = new TreeMap<>(node.signals());
      if (!all.isEmpty() || !watched.segments().isEmpty()) {
        ClusterKnowledge.builtIn()
            .healthyNode()
            .forEach(
                (type, healthy) -> {
                  Signal signal = condition(type, healthy).during(exists);
                  if (!signal.segments().isEmpty()) {
                    signals.put(type, signal);
                  }
                });
      }
      Signal idle = always(Names.NONE).during(context.runs().where(MonitorRun::nodes).and(exists));
      if (node.signal(Names.UPDATE).segments().isEmpty() && !idle.segments().isEmpty()) {
        signals.put(Names.UPDATE, idle);
      }
      Signal unexpected =
          always(Names.NONE)
              .during(
                  Truth.during(
                      all.stream()
                          .filter(NodeConditions::isOutsideUpdate)
                          .map(one -> new Span(one.span().from() - 1, one.span().to()))
                          .toList()));
      if (!unexpected.segments().isEmpty()) {
        signals.merge(Names.UPDATE, unexpected, Signal::orElse);
      }
      signals.put(
          Names.MEMBERSHIP, membership(exists, signals.getOrDefault(Names.READY, Signal.UNKNOWN)));
      Map<String, String> details = new TreeMap<>(node.details());
      all.forEach(one -> one.occurrence().labels().forEach(details::putIfAbsent));
      Map<String, Truth> windows = new TreeMap<>(node.windows());
      watched
          .last()
          .filter(last -> !context.snapshots().isCurrent(node.subject()))
          .ifPresent(
              last ->
                  windows.put(
                      Names.CAPTURE, Truth.during(Span.tick(last.span().to() - 1)).and(exists)));
      return new History(
          node.subject(),
          signals,
          node.otherConditions(),
          exists,
          windows,
          details,
          node.pods(),
          node.seen());
    }

    private Span lifetime() {
      long from =
          all.stream()
              .filter(one -> one.signal().equals(Names.READY) && !isEvent(one))
              .findFirst()
              .filter(
                  first ->
                      first.span().from() > listedAt
                          && first.occurrence().state().reasonOrEmpty().equals("NotReady")
                          && node.signal(Names.UPDATE)
                                  .is(Names.NONE)
                                  .not()
                                  .max(Span.before(first.span().to()))
                              < Truth.SURE)
              .map(first -> Math.min(first.span().from(), all.get(0).span().from()))
              .orElse(Ticks.BEGINNING);
      Optional<Placed> deleted = marked(Names.ABSENT).reduce((earlier, later) -> later);
      boolean cameBack =
          deleted.isPresent()
              && (context.snapshots().isCurrent(node.subject())
                  || all.stream()
                      .anyMatch(
                          one ->
                              one.signal().equals(Names.READY)
                                  && !isEvent(one)
                                  && one.span().from() > deleted.get().span().from()));
      return new Span(
          from, deleted.isEmpty() || cameBack ? Ticks.FOREVER : deleted.get().span().to());
    }

    private Stream<Placed> marked(String membership) {
      return all.stream()
          .filter(
              one ->
                  one.signal().equals(Names.MEMBERSHIP)
                      && one.occurrence().state().value().equals(membership));
    }

    /**
     * An object's own times come first, then the records of changes, then what a watch lets us
     * assume.
     */
    private Signal condition(String type, String healthy) {
      Signal shown = node.signal(type);
      Signal sure = shown.during(shown.known());
      // A monitor's own records make the events of the same time needless.
      List<Placed> changes =
          all.stream()
              .filter(
                  one ->
                      one.signal().equals(type)
                          && !(isEvent(one) && watched.at(one.span().from()) != null))
              .toList();
      List<Segment> segments = new ArrayList<>();
      long free = Ticks.BEGINNING;
      for (int i = 0; i < changes.size(); i++) {
        Placed change = changes.get(i);
        Placed next = i + 1 < changes.size() ? changes.get(i + 1) : null;
        long from = Math.max(free, change.span().from());
        long until = Math.max(from + 1, heldUntil(change, next, healthy, sure));
        free = next == null ? until : Math.min(until, Math.max(from + 1, next.span().from()));
        segments.add(
            change
                .segment(isEvent(change) && free > from + 1 ? Basis.INFERRED : Basis.OBSERVED)
                .over(new Span(from, free)));
      }
      State normal = new State(healthy, "", "");
      Signal assumed =
          new Signal(
              watched.segments().stream()
                  .map(run -> new Segment(run.span(), normal, Basis.ASSUMED, run.source()))
                  .toList());
      Signal merged = sure.orElse(new Signal(segments)).orElse(assumed);
      List<Segment> before =
          segments.stream()
              .filter(one -> !one.is(healthy) && one.span().from() > Ticks.BEGINNING)
              .map(
                  one ->
                      new Segment(
                          Span.tick(one.span().from() - 1), normal, Basis.INFERRED, one.source()))
              .toList();
      return merged.orElse(new Signal(before)).orElse(shown).merged();
    }

    private long heldUntil(Placed change, @Nullable Placed next, String healthy, Signal sure) {
      Span span = change.span();
      Segment run = watched.at(span.from());
      if (!span.length().isZero()) {
        return span.to();
      }
      if (run != null) {
        return run.span().to();
      }
      if (change.occurrence().state().value().equals(healthy)) {
        return span.to();
      }
      // Events are lost, so trouble lasts only up to a record that is near enough to be its end.
      long nextRecord =
          Math.min(
              next == null ? Ticks.FOREVER : next.span().from(),
              sure.within(new Span(span.from(), Ticks.FOREVER)).stream()
                  .findFirst()
                  .map(one -> one.span().from())
                  .orElse(Ticks.FOREVER));
      return nextRecord - span.from() <= Ticks.of(context.knowledge().eventsLiveFor())
          ? nextRecord
          : span.to();
    }

    private Signal membership(Truth exists, Signal ready) {
      Truth isReady = ready.is(Names.TRUE);
      long grace = Ticks.of(context.knowledge().newFor());
      List<Span> joining = new ArrayList<>();
      List<Span> leaving = new ArrayList<>();
      for (Span life : exists.spans(Truth.SURE)) {
        List<Span> readySpans = isReady.spans(Truth.SURE, life);
        if (life.from() > Ticks.BEGINNING) {
          joining.add(
              new Span(
                  life.from(),
                  Math.min(
                      life.from() + grace,
                      readySpans.isEmpty() ? life.to() : readySpans.get(0).from())));
        }
        // A node that is deleted while it is not ready was shut down for that.
        if (life.to() < Ticks.FOREVER) {
          leaving.add(
              new Span(
                  Math.max(
                      life.to() - grace,
                      readySpans.isEmpty()
                          ? life.from()
                          : readySpans.get(readySpans.size() - 1).to()),
                  life.to()));
        }
      }
      marked(Names.LEAVING)
          .findFirst()
          .ifPresent(first -> leaving.add(new Span(first.span().from(), Ticks.FOREVER)));
      return always(Names.LEAVING)
          .during(Truth.during(leaving))
          .orElse(always(Names.JOINING).during(Truth.during(joining)))
          .orElse(always(Names.MEMBER));
    }

    private Signal always(String value) {
      FileLocation source =
          all.isEmpty()
              ? FileLocation.of("")
              : FileLocation.of(all.get(0).occurrence().source().path());
      return constant(Span.ALWAYS, State.of(value), Basis.INFERRED, source);
    }
  }
}
