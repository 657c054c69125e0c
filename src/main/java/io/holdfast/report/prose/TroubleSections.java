package io.holdfast.report.prose;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.OtherTrouble;
import io.holdfast.recording.Trouble;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sections of {@code explain} on alerts, nodes, backends, static pods and containers. */
final class TroubleSections {
  private static final int LISTED = 10;

  private TroubleSections() {}

  static List<Section> of(Explanation explanation) {
    OtherTrouble trouble = OtherTrouble.of(explanation);
    TimeFormatter times = new TimeFormatter(explanation.recording());
    List<Section> sections =
        new ArrayList<>(section("Also wrong now", trouble.now(), one -> one.sentence("is")));
    sections.addAll(
        section(
            "Earlier in the upgrade, beside the operators (holdfast check judges those)",
            trouble.earlier(),
            one -> one.sentence("was") + when(one, times)));
    return sections;
  }

  /** A container's count stays after its last exit, so it has no length. */
  private static String when(Trouble trouble, TimeFormatter times) {
    Span span = trouble.segment().span();
    boolean instant = trouble.subject().is(Kind.CONTAINER) || span.length().isZero();
    return (instant ? " at " : " for " + Durations.format(span.length()) + " from ")
        + times.time(span.from());
  }

  private static List<Section> section(
      String title, List<Trouble> all, Function<Trouble, String> text) {
    Stream<String> rest =
        all.size() > LISTED
            ? Stream.of("and " + (all.size() - LISTED) + " more, which holdfast timeline shows")
            : Stream.empty();
    return Section.nonEmpty(
        Section.list(title, Stream.concat(all.stream().limit(LISTED).map(text), rest)));
  }
}
