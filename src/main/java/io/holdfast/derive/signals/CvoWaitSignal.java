package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The derived signal {@code cvo}: what ClusterVersion's messages say of each operator. */
final class CvoWaitSignal {
  private final List<MessageSpan> pieces = new ArrayList<>();

  /** {@code silence} is how surely an operator that is not named is not waited on, if at all. */
  private record MessageSpan(
      Span span, List<Segment> segments, Map<String, String> named, @Nullable Basis silence) {}

  CvoWaitSignal(DerivationContext setting, History clusterVersion) {
    // A snapshot's message describes the capture alone, however old its status is.
    Set<String> streams =
        setting
            .dossier()
            .all(Change.class)
            .filter(
                change ->
                    change.via() == Via.STREAM && change.subject().equals(Subject.CLUSTER_VERSION))
            .map(change -> change.source().path())
            .collect(Collectors.toSet());
    Set<String> snapshotFiles =
        setting.snapshots().of(Subject.CLUSTER_VERSION).stream()
            .map(p -> p.snapshot().source().path())
            .filter(path -> !streams.contains(path))
            .collect(Collectors.toSet());
    Truth read =
        Truth.during(
            setting.snapshots().of(Subject.CLUSTER_VERSION).stream()
                .map(p -> Span.tick(p.read()))
                .toList());
    UnaryOperator<Signal> fresh =
        signal ->
            new Signal(
                    signal.segments().stream()
                        .filter(
                            s ->
                                s.basis() != Basis.HINTED
                                    && (s.is(Names.FALSE)
                                        || !snapshotFiles.contains(s.source().path())))
                        .toList())
                .orElse(signal.during(read));
    Signal progressing = fresh.apply(clusterVersion.signal(Names.PROGRESSING));
    Signal failing = fresh.apply(clusterVersion.signal(Names.FAILING));
    // Through 4.20 a monitor records a message only when the status changes with it.
    boolean followsMessages =
        !streams.isEmpty()
            || setting
                .dossier()
                .all(Change.class)
                .anyMatch(change -> change.via() == Via.RESTATEMENT);
    Signal reads = clusterVersion.signal(Names.PROGRESSING).during(read);
    for (Span span :
        Signal.pieces(
            new Span(Ticks.BEGINNING, setting.end()), List.of(progressing, failing, reads))) {
      boolean atCapture = read.at(span.from()) > 0;
      List<Segment> known =
          Stream.of(failing, progressing)
              .flatMap(signal -> Stream.ofNullable(signal.at(span.from())))
              .toList();
      List<Segment> telling =
          known.stream().filter(s -> s.state().message() != null && !s.is(Names.FALSE)).toList();
      Basis silence = known.size() < 2 ? null : known.get(0).basis().weaker(known.get(1).basis());
      if (silence != null && !known.get(1).is(Names.FALSE) && !followsMessages && !atCapture) {
        silence = setting.phases().watched().at(span.from()) > 0 ? Basis.ASSUMED : null;
      }
      pieces.add(
          new MessageSpan(
              span,
              telling.isEmpty() ? known : telling,
              CvoMessage.named(telling.stream().map(CvoWaitSignal::message).toList()),
              silence));
    }
  }

  Signal of(String operator) {
    List<Segment> segments = new ArrayList<>();
    for (MessageSpan piece : pieces) {
      String word = piece.named().get(operator);
      if (word != null) {
        Segment naming =
            piece.segments().stream()
                .filter(s -> message(s).contains(operator))
                .findFirst()
                .orElseThrow();
        segments.add(
            new Segment(
                piece.span(),
                new State(word, null, message(naming)),
                naming.basis(),
                naming.source()));
      } else if (piece.silence() != null) {
        segments.add(
            new Segment(
                piece.span(),
                State.of(Names.NONE),
                piece.silence(),
                piece.segments().get(0).source()));
      }
    }
    return new Signal(segments).joined();
  }

  private static String message(Segment segment) {
    return Objects.toString(segment.state().message(), "");
  }
}
