package io.holdfast.report.data;

import io.holdfast.evidence.Observation.Extent;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Window;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A timeline as a table that holdfast reads back: some rows on the recording as a whole, then the
 * changes.
 */
public record TimelineCsv(TimelineReport report) {
  public static void write(TimelineReport report, ReportOptions style, Writer out)
      throws IOException {
    TimelineCsv table = new TimelineCsv(report);
    Csv.write(
        List.of(
            "subject", "signal", "value", "at", "until", "reason", "message", "basis", "source"),
        table.rows(),
        out);
  }

  /** The first row counts the others, so that a table that has lost some is known. */
  private Stream<List<String>> rows() {
    List<List<String>> rows =
        Stream.of(context().stream(), report.subjects().stream().flatMap(this::life), changes())
            .flatMap(some -> some)
            .toList();
    return Stream.concat(
        Stream.of(note(StoredNames.ROWS, String.valueOf(rows.size()))), rows.stream());
  }

  private static List<String> note(String name, String value) {
    return List.of(StoredNames.RECORDING, name, value, "", "", "", "", "", "");
  }

  private Stream<List<String>> life(Subject subject) {
    History history = report.recording().history(subject);
    return Stream.concat(
        history.alive().spans(Truth.SURE).stream()
            .filter(span -> span.from() > Ticks.BEGINNING && report.time().contains(span.from()))
            .map(
                span ->
                    row(
                        subject.id(),
                        StoredNames.EXISTS,
                        new Segment(
                            span, State.of(Names.TRUE), Basis.OBSERVED, FileLocation.of("")))),
        history.otherConditions().last().stream()
            .filter(last -> isWhole())
            .map(last -> row(subject.id(), StoredNames.OTHERS, last)));
  }

  private boolean isWhole() {
    return report.time().equals(Span.ALWAYS)
        && report.subjects().size() == report.recording().subjects().size();
  }

  private Stream<List<String>> changes() {
    return report.subjects().stream()
        .flatMap(
            subject ->
                report.recording().history(subject).signals().entrySet().stream()
                    .filter(signal -> !Names.isDerived(signal.getKey()))
                    .flatMap(
                        signal ->
                            TimelineReport.changes(signal.getValue(), true).stream()
                                .map(
                                    segment ->
                                        new TimelineReport.Change(
                                            subject, signal.getKey(), segment))))
        .filter(
            change ->
                change.segment().basis() != Basis.HINTED
                    && report.time().contains(change.segment().span().from()))
        .sorted(Comparator.comparing(change -> Ticks.instant(change.segment().span().from())))
        .map(change -> row(change.subject().id(), change.signal(), change.segment()));
  }

  private List<List<String>> context() {
    Recording recording = report.recording();
    List<List<String>> rows = new ArrayList<>();

    recording
        .facts()
        .overall()
        .forEach(
            (key, value) -> {
              if (!key.startsWith("upgrade") && !key.equals(Facts.DATE)) {
                rows.add(note(StoredNames.FACT + key, value));
              }
            });
    // A table cannot hold these, and must not pass for the lack of them.
    Stream.of(
            recording.accounting().notUnderstood().stream().map(part -> part.warning().toString()),
            recording.unrecordedUpgrades().stream()
                .map(
                    upgrade ->
                        upgrade.source() + ": nothing records the operators during this upgrade"),
            recording.origin().failures().stream()
                .map(failure -> failure.test().source() + ": " + failure.test().test() + " failed"))
        .flatMap(some -> some)
        .forEach(text -> rows.add(note(StoredNames.MISSING, text)));
    BiConsumer<String, Span> window =
        (name, span) ->
            rows.add(
                row(
                    StoredNames.RECORDING,
                    name,
                    new Segment(span, State.of(Names.TRUE), Basis.OBSERVED, FileLocation.of(""))));
    if (!recording.install().isEmpty()) {
      window.accept(
          StoredNames.INSTALL, Span.tick(Math.min(recording.install().to(), recording.end())));
    }
    for (Window.Part phase : recording.window(Names.MONITORED).parts()) {
      History version = recording.history(Subject.CLUSTER_VERSION);
      boolean complete =
          isWhole()
              && recording.watched().min(phase.span()) > 0
              && version.signal(Names.PROGRESSING).known().min(phase.span()) > 0
              && version.windows().getOrDefault(Names.STREAMED, Truth.constant(Truth.FALSE)).max()
                  < 0;
      rows.add(
          row(
              StoredNames.RECORDING,
              Names.MONITORED,
              new Segment(
                  phase.span(),
                  State.of((complete ? Extent.COMPLETE : Extent.EXCERPT).name()),
                  Basis.OBSERVED,
                  phase.source())));
    }
    for (Upgrade upgrade : recording.upgrades()) {
      if (upgrade.result() != null) {
        rows.add(
            row(
                StoredNames.RECORDING,
                Names.UPGRADE,
                new Segment(
                    upgrade.span(),
                    new State(upgrade.result().label(), upgrade.toVersion(), upgrade.note()),
                    upgrade.basis(),
                    upgrade.source())));
      }
    }
    if (recording.capturedAt() != null) {
      window.accept(Names.CAPTURE, Span.tick(Ticks.of(recording.capturedAt())));
    }
    return rows;
  }

  private List<String> row(String subject, String signal, Segment segment) {
    return List.of(
        subject,
        signal,
        segment.value(),
        time(segment.span().from()),
        time(segment.span().to()),
        Objects.toString(segment.state().reason(), ""),
        Objects.toString(segment.state().message(), ""),
        segment.basis().label(),
        segment.source().toString());
  }

  private String time(long tick) {
    return Ticks.instant(Math.min(tick, report.recording().end())).toString();
  }
}
