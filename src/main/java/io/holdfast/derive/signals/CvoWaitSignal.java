package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.CvoMessage;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signal {@code cvo}: the state that ClusterVersion's messages report for each operator. */
final class CvoWaitSignal extends DerivationStep {

  /**
   * A span in which ClusterVersion's messages do not change.
   *
   * @param unnamedBasis the basis of cvo=None for operators that the messages omit; null means
   *     unknown
   */
  private record MessageSpan(
      Span span,
      List<Segment> conditions,
      Map<String, String> stateByOperator,
      @Nullable Basis unnamedBasis) {}

  CvoWaitSignal() {
    super(Set.of(Names.PROGRESSING, Names.FAILING, EXPECTED_OPERATORS), Set.of(Names.CVO));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    History clusterVersion = soFar.histories().get(Subject.CLUSTER_VERSION);
    if (clusterVersion == null) {
      return Stream.empty();
    }
    List<MessageSpan> pieces = messageSpans(soFar.context(), clusterVersion);
    return soFar
        .histories(Kind.CLUSTER_OPERATOR)
        .map(co -> Addition.signal(co.subject(), Names.CVO, of(co, pieces)));
  }

  private static List<MessageSpan> messageSpans(DerivationContext context, History clusterVersion) {
    List<PlacedSnapshot> snapshots = context.snapshots().of(Subject.CLUSTER_VERSION);

    Set<String> streams =
        context
            .all(Change.class)
            .filter(c -> c.via() == Via.STREAM && c.subject().equals(Subject.CLUSTER_VERSION))
            .map(change -> change.source().path())
            .collect(Collectors.toSet());
    Set<String> snapshotFiles =
        snapshots.stream()
            .map(p -> p.snapshot().source().path())
            .filter(path -> !streams.contains(path))
            .collect(Collectors.toSet());
    Truth read = Truth.during(snapshots.stream().map(p -> Span.tick(p.read())).toList());
    Signal progressing = fresh(clusterVersion.signal(Names.PROGRESSING), snapshotFiles, read);
    Signal failing = fresh(clusterVersion.signal(Names.FAILING), snapshotFiles, read);
    // Through 4.20 a monitor records a message only when the status changes with it.
    boolean followsMessages =
        !streams.isEmpty()
            || context.all(Change.class).anyMatch(change -> change.via() == Via.RESTATEMENT);
    Signal reads = clusterVersion.signal(Names.PROGRESSING).during(read);
    List<MessageSpan> pieces = new ArrayList<>();
    Span all = new Span(Ticks.BEGINNING, context.end());
    for (Span span : Signal.split(all, List.of(progressing, failing, reads))) {
      boolean atCapture = read.at(span.from()) > 0;
      List<Segment> known =
          Stream.of(failing, progressing)
              .flatMap(signal -> Stream.ofNullable(signal.at(span.from())))
              .toList();
      List<Segment> withMessage =
          known.stream().filter(s -> s.state().message() != null && !s.is(Names.FALSE)).toList();
      Basis unnamedBasis =
          known.size() < 2 ? null : known.get(0).basis().weaker(known.get(1).basis());
      if (unnamedBasis != null && !known.get(1).is(Names.FALSE) && !followsMessages && !atCapture) {
        unnamedBasis = context.runs().watched().at(span.from()) > 0 ? Basis.ASSUMED : null;
      }
      Map<String, String> states =
          CvoMessage.operatorStates(withMessage.stream().map(CvoWaitSignal::message).toList());
      pieces.add(
          new MessageSpan(span, withMessage.isEmpty() ? known : withMessage, states, unnamedBasis));
    }
    return pieces;
  }

  /** A snapshot's message describes only the time of reading, however old its status is. */
  private static Signal fresh(Signal signal, Set<String> snapshotFiles, Truth read) {
    List<Segment> segments =
        signal.segments().stream()
            .filter(s -> s.basis() != Basis.HINTED)
            .filter(s -> s.is(Names.FALSE) || !snapshotFiles.contains(s.source().path()))
            .toList();
    return new Signal(segments).orElse(signal.during(read));
  }

  private static Signal of(History operator, List<MessageSpan> pieces) {
    String name = operator.subject().name();
    List<Segment> segments = new ArrayList<>();
    for (MessageSpan piece : pieces) {
      String value = piece.stateByOperator().get(name);
      if (value != null) {
        Segment naming =
            piece.conditions().stream()
                .filter(s -> message(s).contains(name))
                .findFirst()
                .orElseThrow();
        State state = new State(value, null, message(naming));
        segments.add(new Segment(piece.span(), state, naming.basis(), naming.source()));
      } else if (piece.unnamedBasis() != null) {
        FileLocation source = piece.conditions().get(0).source();
        segments.add(new Segment(piece.span(), State.of(Names.NONE), piece.unnamedBasis(), source));
      }
    }
    return new Signal(segments).merged().during(operator.exists());
  }

  private static String message(Segment segment) {
    return Objects.toString(segment.state().message(), "");
  }
}
