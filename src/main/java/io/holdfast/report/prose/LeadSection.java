package io.holdfast.report.prose;

import static java.util.stream.Collectors.joining;

import io.holdfast.explain.Blame;
import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Kind;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The answer at the top of a check's report: what broke, why, and what to do now. */
public final class LeadSection {
  private static final int LINKS_NAMED = 5;
  private static final int OTHERS_LISTED = 3;
  private static final int MESSAGE_LINES = 2;
  private static final int MESSAGE_WIDTH = 320;

  private LeadSection() {}

  /** It has no lines if there is no cause. */
  public static Section of(Blame blame) {
    Section section = new Section("");
    if (blame.causes().isEmpty()) {
      return section;
    }
    Cause cause = blame.causes().get(0);
    section.add("Cause", cause.summary());
    section.addAll("Message", Messages.lines(cause.root().message(), MESSAGE_LINES, MESSAGE_WIDTH));
    section.addAll(
        "Budget",
        cause.objects().stream()
            .filter(link -> link.subject().is(Kind.POD_DISRUPTION_BUDGET))
            .limit(MESSAGE_LINES)
            .map(
                budget ->
                    budget.subject().namespace()
                        + "/"
                        + budget.subject().name()
                        + " "
                        + budget.state()));
    section.add("Affects", effects(cause, blame.explanation()));
    CauseSection.addNextStep(cause.diagnosis(), StringUtils::capitalize, section);
    section.addAll(
        "Also",
        blame.causes().stream()
            .skip(1)
            .limit(OTHERS_LISTED)
            .map(other -> Messages.shorten(other.summary(), MESSAGE_WIDTH)));
    int more = blame.causes().size() - 1 - OTHERS_LISTED;
    section.add("", more > 0 ? "and " + more + " more, which holdfast explain lists" : "");
    return section;
  }

  private static String effects(Cause cause, Explanation explanation) {
    String move = explanation.isRollback() ? "the rollback" : "the upgrade";
    String held =
        !cause.blocking()
            ? ""
            : explanation.isUnfinished()
                ? explanation.status() == Explanation.Status.NODES_PENDING
                    ? move + ", whose nodes wait on it"
                    : move + ", which waits on it"
                : "the next upgrade, which does not start";
    List<Symptom> sure =
        cause.chain().stream()
            .filter(
                link ->
                    !cause.probable().contains(link)
                        && !cause.nodes().contains(link)
                        && (cause.nodes().isEmpty() || !cause.objects().contains(link))
                        && !link.subject().equals(cause.root().subject()))
            .toList();
    return Phrases.join(
        "; ",
        held,
        links(sure),
        cause.probable().isEmpty()
            ? ""
            : "probably "
                + ExplainOutline.names(cause.probable().stream().map(Symptom::subject).toList()));
  }

  private static String links(List<Symptom> links) {
    int more = links.size() - LINKS_NAMED;
    return links.stream().limit(LINKS_NAMED).map(LeadSection::link).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  private static String link(Symptom link) {
    String note = link.subject().isOperator() ? link.reason() : "";
    return link.subject().qualifiedName()
        + (note.isEmpty() ? "" : " (" + Messages.shorten(note, 80) + ")");
  }
}
