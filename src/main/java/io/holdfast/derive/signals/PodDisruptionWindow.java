package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.knowledge.OpenShiftKnowledge.Operator;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each subject's pods, and its window {@code pod-disruption}. A move of pods is no disruption if it
 * is a rollout: the workload's controller reports one, the pods' template changes, or the
 * operator's version does.
 */
final class PodDisruptionWindow extends DerivationStep {
  PodDisruptionWindow() {
    super(
        Set.of(
            Names.PROGRESSING, Names.VERSION, Names.UPDATE, Names.NODE_UPDATE, EXPECTED_OPERATORS),
        Set.of(Names.POD_DISRUPTION));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    return soFar.histories().values().stream().flatMap(new Finder(soFar)::of);
  }

  /** Caches the pods of each namespace, which several subjects share. */
  private static final class Finder {
    private final DerivationContext context;
    private final SortedMap<Subject, History> subjects;
    private final Truth nodeUpdate;
    private final Map<String, List<PodHistory>> podHistories;
    private final Map<String, List<PodInterval>> byNamespace = new HashMap<>();
    private final Map<String, PodName> names = new HashMap<>();
    private final long slack;

    Finder(Derivation soFar) {
      this.context = soFar.context();
      this.subjects = soFar.histories();
      this.nodeUpdate = Objects.requireNonNull(soFar.windows().get(Names.NODE_UPDATE)).truth();
      this.podHistories =
          context.all(PodHistory.class).collect(Collectors.groupingBy(PodHistory::namespace));
      this.slack = Ticks.of(context.knowledge().pods().togetherWithin());
    }

    Stream<Addition> of(History subject) {
      List<String> selectors = selectors(subject);
      if (selectors.isEmpty()) {
        return Stream.empty();
      }
      // Subjects seldom share pods, and a large run has too many names to keep them all.
      names.clear();
      Truth window = context.runs().where(MonitorRun::pods).not().atMost(Truth.UNKNOWN);
      Truth expected = Truth.constant(Truth.FALSE);
      List<PodInterval> all = new ArrayList<>();
      Truth progress = subject.signal(Names.PROGRESSING).is(Names.TRUE);
      for (List<PodInterval> workload : workloads(selectors)) {
        all.addAll(workload);
        Truth ordered =
            Truth.during(with(PodTransition.ROLLOUT, workload).map(PodInterval::span).toList());
        List<Span> rollouts = new ArrayList<>();
        Truth.Builder moved = new Truth.Builder(Truth.FALSE);
        for (List<PodInterval> move : moves(workload)) {
          Span span = move.get(0).span();
          Basis basis = move.get(0).basis();
          for (PodInterval interval : move) {
            span = span.hull(interval.span());
            basis = interval.basis().compareTo(basis) > 0 ? interval.basis() : basis;
          }
          Span around = new Span(span.from() - slack, span.to() + slack);
          if (ordered.max(around) > 0
              || changesTemplate(move)
              || changesVersion(subject, progress, around)) {
            rollouts.add(span);
          } else if (!isBesideNodeUpdate(move)) {
            moved.set(span, basis.grade());
          }
        }
        Truth healthy = failing(workload).not();
        expected = expected.or(moved.build().and(healthy));
        window = window.and(healthy.and(Truth.during(rollouts).not()));
      }
      all.sort(Comparator.comparingLong(interval -> interval.span().from()));
      Truth disruption = window.or(expected);
      return Stream.of(
          Addition.podWindow(subject.subject(), Names.POD_DISRUPTION, disruption, all));
    }

    /** Returns where the subject's pods are: each a namespace, or namespace/name-prefix. */
    private List<String> selectors(History history) {
      Subject subject = history.subject();
      if (!subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
        return context.knowledge().operator(subject).map(Operator::pods).orElse(List.of());
      }
      String deployments = history.detail(DetailKeys.DEPLOYMENTS);
      String prefixes =
          deployments.isEmpty() ? subject.name().replaceFirst("[-.].*", "") : deployments;
      return Stream.of(prefixes.split(",", -1))
          .map(name -> subject.namespace() + "/" + name)
          .toList();
    }

    private Collection<List<PodInterval>> workloads(List<String> selectors) {
      Map<String, List<PodInterval>> workloads = new TreeMap<>();
      for (String selector : selectors) {
        String[] parts = selector.split("/", 2);
        for (PodInterval interval : byNamespace.computeIfAbsent(parts[0], this::intervals)) {
          boolean anyPod = parts.length == 1;
          if (anyPod || (interval.name() + "-").startsWith(parts[1] + "-")) {
            String key = anyPod ? selector + "/" + workload(interval) : selector;
            workloads.computeIfAbsent(key, name -> new ArrayList<>()).add(interval);
          }
        }
      }
      return workloads.values();
    }

    private List<PodInterval> intervals(String namespace) {
      return new PodIntervals(context.knowledge().pods(), context.end())
          .intervals(podHistories.getOrDefault(namespace, List.of()));
    }

    private PodName parts(String name) {
      return names.computeIfAbsent(name, PodName::of);
    }

    private String workload(PodInterval interval) {
      boolean ofPod =
          interval.transition() != PodTransition.ROLLOUT
              && interval.transition() != PodTransition.SHORT;
      return ofPod
          ? parts(interval.name()).workload()
          : interval.name().replaceFirst("-[b-df-hj-np-tv-z2-9]{8,10}$", "");
    }

    /** A new pod that fails before it has come up was no expected disruption from its start. */
    private Truth failing(List<PodInterval> workload) {
      List<PodInterval> faults = with(PodTransition.FAULT, workload).toList();
      if (faults.isEmpty()) {
        return Truth.constant(Truth.FALSE);
      }
      Map<String, List<PodInterval>> births =
          with(PodTransition.CREATED, workload).collect(Collectors.groupingBy(PodInterval::name));
      List<Span> spans = new ArrayList<>();
      for (PodInterval fault : faults) {
        long from =
            births.getOrDefault(fault.name(), List.of()).stream()
                .filter(birth -> birth.span().contains(fault.span().from()))
                .map(birth -> birth.span().from())
                .findFirst()
                .orElse(fault.span().from());
        spans.add(new Span(from - slack, fault.span().to()));
      }
      return Truth.during(spans);
    }

    private static Stream<PodInterval> with(PodTransition transition, List<PodInterval> workload) {
      return workload.stream().filter(interval -> interval.transition() == transition);
    }

    /** Groups adjacent intervals into moves: a pod that leaves, and the one that replaces it. */
    private List<List<PodInterval>> moves(List<PodInterval> workload) {
      List<List<PodInterval>> moves = new ArrayList<>();
      long reached = Ticks.BEGINNING;
      for (PodInterval interval : workload) {
        boolean counts =
            switch (interval.transition()) {
              case CREATED, LEAVING, EVICTED -> true;
              case UNREADY -> isNodeBusy(interval);
              case SHORT -> nodeUpdate.at(interval.span().from()) >= Truth.SURE;
              default -> false;
            };
        if (counts) {
          if (moves.isEmpty() || interval.span().from() > reached + slack) {
            moves.add(new ArrayList<>());
          }
          moves.get(moves.size() - 1).add(interval);
          reached = Math.max(reached, interval.span().to());
        }
      }
      return moves;
    }

    private boolean changesTemplate(List<PodInterval> move) {
      Stream<String> templates = move.stream().map(interval -> parts(interval.name()).template());
      return templates.filter(template -> !template.isEmpty()).distinct().count() > 1;
    }

    /** Whether the subject's version changes in a span, or in the progress that touches it. */
    private boolean changesVersion(History subject, Truth progressing, Span around) {
      Span progress = around;
      for (Span span : progressing.spans(Truth.SURE)) {
        progress = span.overlaps(around) ? progress.hull(span) : progress;
      }
      List<Segment> versions =
          subject.signal(Names.VERSION).within(new Span(progress.from(), progress.to() + slack));
      return versions.stream().anyMatch(version -> !version.is(versions.get(0).value()));
    }

    /** Whether pods left only nodes that were not updating, while other nodes were. */
    private boolean isBesideNodeUpdate(List<PodInterval> move) {
      boolean left = false;
      for (PodInterval interval : move) {
        if (interval.transition() != PodTransition.CREATED) {
          left = true;
          if (interval.transition() != PodTransition.LEAVING
              || interval.node().isEmpty()
              || nodeUpdate.at(interval.span().from()) < Truth.SURE
              || isNodeBusy(interval)) {
            return false;
          }
        }
      }
      return left;
    }

    private boolean isNodeBusy(PodInterval interval) {
      History node = subjects.get(Subject.of(Kind.NODE, interval.node()));
      Span start = new Span(interval.span().from(), interval.span().from() + slack);
      return node != null
          && node.signal(Names.UPDATE).within(start).stream()
              .anyMatch(step -> !step.is(Names.NONE));
    }
  }
}
