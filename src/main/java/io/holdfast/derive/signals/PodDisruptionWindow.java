package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.recording.Window;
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
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each subject's pods, and its window {@code pod-disruption}. A move of pods is no disruption if it
 * is a rollout: the workload's controller says so, the pods' template changes, or the operator's
 * version does.
 */
public final class PodDisruptionWindow {

  private final DerivationContext setting;
  private final SortedMap<Subject, History> subjects;
  private final Truth nodeUpdate;
  private final Map<String, List<PodHistory>> tracks;
  private final Map<String, List<PodInterval>> byNamespace = new HashMap<>();
  private final Map<String, PodName> names = new HashMap<>();
  private final long slack;

  public PodDisruptionWindow(
      DerivationContext setting, SortedMap<Subject, History> subjects, Window nodeUpdate) {
    this.setting = setting;
    this.subjects = subjects;
    this.nodeUpdate = nodeUpdate.truth();
    this.tracks =
        setting
            .dossier()
            .all(PodHistory.class)
            .collect(Collectors.groupingBy(PodHistory::namespace));
    this.slack = Ticks.of(setting.knowledge().pods().togetherWithin());
  }

  public History addTo(History subject) {
    List<String> places = places(subject);
    if (places.isEmpty()) {
      return subject;
    }
    Truth window = setting.phases().where(MonitorRun::pods).not().atMost(Truth.UNKNOWN);
    Truth expected = Truth.constant(Truth.FALSE);
    List<PodInterval> all = new ArrayList<>();
    Truth progress = subject.signal(Names.PROGRESSING).is(Names.TRUE);
    for (List<PodInterval> workload : workloads(places)) {
      all.addAll(workload);
      Truth ordered =
          Truth.during(
              workload.stream()
                  .filter(spell -> spell.move() == PodTransition.ROLLOUT)
                  .map(PodInterval::span)
                  .toList());
      List<Span> rollouts = new ArrayList<>();
      Truth.Builder moved = new Truth.Builder(Truth.FALSE);
      for (List<PodInterval> move : moves(workload)) {
        Span span = move.get(0).span();
        Basis basis = move.get(0).basis();
        for (PodInterval spell : move) {
          span = span.hull(spell.span());
          basis = spell.basis().compareTo(basis) > 0 ? spell.basis() : basis;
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
      Truth sound = failing(workload).not();
      expected = expected.or(moved.build().and(sound));
      window = window.and(sound.and(Truth.during(rollouts).not()));
    }
    all.sort(Comparator.comparingLong(spell -> spell.span().from()));
    return subject.withPods(List.copyOf(all)).withWindow(Names.POD_DISRUPTION, window.or(expected));
  }

  /** Each a namespace, or a namespace and the start of its pods' names. */
  private List<String> places(History history) {
    Subject subject = history.subject();
    if (!subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
      return setting
          .knowledge()
          .operator(subject)
          .map(OpenShiftKnowledge.Operator::pods)
          .orElse(List.of());
    }
    String deployments = history.detail(DetailKeys.DEPLOYMENTS);
    return Stream.of(
            (deployments.isEmpty() ? subject.name().replaceFirst("[-.].*", "") : deployments)
                .split(",", -1))
        .map(name -> subject.namespace() + "/" + name)
        .toList();
  }

  private Collection<List<PodInterval>> workloads(List<String> places) {
    Map<String, List<PodInterval>> workloads = new TreeMap<>();
    for (String place : places) {
      String[] parts = place.split("/", 2);
      for (PodInterval spell : byNamespace.computeIfAbsent(parts[0], this::spells)) {
        if (parts.length == 1) {
          workloads
              .computeIfAbsent(place + "/" + workload(spell), name -> new ArrayList<>())
              .add(spell);
        } else if ((spell.name() + "-").startsWith(parts[1] + "-")) {
          workloads.computeIfAbsent(place, name -> new ArrayList<>()).add(spell);
        }
      }
    }
    return workloads.values();
  }

  private List<PodInterval> spells(String namespace) {
    return new PodIntervals(setting.knowledge().pods(), setting.end())
        .spells(tracks.getOrDefault(namespace, List.of()));
  }

  private PodName parts(String name) {
    return names.computeIfAbsent(name, PodName::of);
  }

  private String workload(PodInterval spell) {
    boolean ofPod = spell.move() != PodTransition.ROLLOUT && spell.move() != PodTransition.SHORT;
    return ofPod
        ? parts(spell.name()).workload()
        : spell.name().replaceFirst("-[b-df-hj-np-tv-z2-9]{8,10}$", "");
  }

  /** A new pod that fails before it has come up was no expected disruption from its start. */
  private Truth failing(List<PodInterval> workload) {
    if (workload.stream().noneMatch(spell -> spell.move() == PodTransition.FAULT)) {
      return Truth.constant(Truth.FALSE);
    }
    Map<String, List<PodInterval>> births =
        workload.stream()
            .filter(spell -> spell.move() == PodTransition.CREATED)
            .collect(Collectors.groupingBy(PodInterval::name));
    List<Span> spans = new ArrayList<>();
    for (PodInterval fault :
        workload.stream().filter(spell -> spell.move() == PodTransition.FAULT).toList()) {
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

  /** The spells that follow on from each other: a pod that leaves, and the one that replaces it. */
  private List<List<PodInterval>> moves(List<PodInterval> workload) {
    List<List<PodInterval>> moves = new ArrayList<>();
    long reached = Ticks.BEGINNING;
    for (PodInterval spell : workload) {
      boolean counts =
          switch (spell.move()) {
            case CREATED, LEAVING, EVICTED -> true;
            case UNREADY -> isNodeBusy(spell);
            case SHORT -> nodeUpdate.at(spell.span().from()) >= Truth.SURE;
            default -> false;
          };
      if (counts) {
        if (moves.isEmpty() || spell.span().from() > reached + slack) {
          moves.add(new ArrayList<>());
        }
        moves.get(moves.size() - 1).add(spell);
        reached = Math.max(reached, spell.span().to());
      }
    }
    return moves;
  }

  private boolean changesTemplate(List<PodInterval> move) {
    String first = "";
    for (PodInterval spell : move) {
      String template = parts(spell.name()).template();
      if (!template.isEmpty() && !first.isEmpty() && !template.equals(first)) {
        return true;
      }
      first = first.isEmpty() ? template : first;
    }
    return false;
  }

  /** Whether the subject's version changes in a span, or in the progress that touches it. */
  private boolean changesVersion(History subject, Truth progressing, Span around) {
    Span progress = around;
    for (Span stretch : progressing.spans(Truth.SURE)) {
      progress = stretch.overlaps(around) ? progress.hull(stretch) : progress;
    }
    List<Segment> versions =
        subject.signal(Names.VERSION).within(new Span(progress.from(), progress.to() + slack));
    return versions.stream().anyMatch(version -> !version.is(versions.get(0).value()));
  }

  /**
   * Whether pods were deleted on quiet nodes alone, so that the update of others only coincides.
   */
  private boolean isBesideNodeUpdate(List<PodInterval> move) {
    boolean left = false;
    for (PodInterval spell : move) {
      if (spell.move() != PodTransition.CREATED) {
        left = true;
        if (spell.move() != PodTransition.LEAVING
            || spell.node().isEmpty()
            || nodeUpdate.at(spell.span().from()) < Truth.SURE
            || isNodeBusy(spell)) {
          return false;
        }
      }
    }
    return left;
  }

  private boolean isNodeBusy(PodInterval spell) {
    History node = subjects.get(Subject.of(Kind.NODE, spell.node()));
    return node != null
        && node
            .signal(Names.UPDATE)
            .within(new Span(spell.span().from(), spell.span().from() + slack))
            .stream()
            .anyMatch(step -> !step.is(Names.NONE));
  }
}
