package io.holdfast.report;

import io.holdfast.report.TimelineReport.Change;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Warning;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A timeline for people: one line a change. */
final class TimelineText {
  private static final int EXPLANATION_WIDTH = 100;

  private TimelineText() {}

  static void write(TimelineReport report, Style style, Writer out) throws IOException {
    Head.write(report.recording(), out);
    Words words = new Words(report.recording().yearKnown());
    List<Change> shown =
        report.changes().stream()
            .filter(change -> isNews(change, report.recording().knowledge()))
            .toList();
    int subjectWidth = shown.stream().mapToInt(change -> subject(change).length()).max().orElse(1);
    out.write(shown.isEmpty() ? "" : "\n");
    for (Change change : shown) {
      Segment segment = change.segment();
      String explanation =
          Stream.of(segment.state().reason(), segment.state().message())
              .filter(part -> part != null && !part.isEmpty())
              .collect(Collectors.joining(": "));
      String state =
          Safe.line(change.signal() + "=" + segment.value())
              + (segment.basis() == Basis.OBSERVED ? "" : " (" + segment.basis().label() + ")");
      String line =
          words.time(segment.span().from())
              + "  "
              + padded(subject(change), subjectWidth)
              + "  "
              + padded(state, 18)
              + "  "
              + Safe.line(explanation, EXPLANATION_WIDTH);
      out.write(line.stripTrailing() + "\n");
    }
    out.write("\n" + Words.count(shown.size(), "change") + "\n");
    for (Warning warning : report.recording().warnings()) {
      out.write(Safe.line(warning.toString()) + "\n");
    }
  }

  /** What was recorded, and what is inferred to have been wrong. The rest is only a start value. */
  private static boolean isNews(Change change, Knowledge knowledge) {
    Segment segment = change.segment();
    String normal = knowledge.normal(change.subject(), change.signal());
    return !segment.is(Names.ABSENT)
        && (segment.basis() == Basis.OBSERVED
            || (segment.basis() == Basis.INFERRED && normal != null && !segment.is(normal)));
  }

  private static String subject(Change change) {
    return Safe.line(
        change.subject().isOperator() ? change.subject().name() : change.subject().id());
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
