package io.holdfast.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.prose.CauseSection;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out each cause of an explanation as a chain: from what suffers down to the root. */
final class Chains {
  private static final int ITEMS_OF_A_STEP = 8;

  private final Explanation explanation;
  private final CauseSection words;
  private final Set<String> lanes;

  Chains(Explanation explanation, Chart chart) {
    this.explanation = explanation;
    this.words = new CauseSection(explanation, new TimeFormatter(explanation.recording()));
    this.lanes = chart.lanes().stream().map(Lane::id).collect(Collectors.toSet());
  }

  Page.Chain of(Cause cause) {
    List<Page.Step> steps = new ArrayList<>();
    if (cause.blocking() && !cause.root().subject().is(Kind.CLUSTER_VERSION)) {
      boolean waits = explanation.isUnfinished();
      Page.ChainItem upgrade =
          new Page.ChainItem(
              !waits
                  ? "the next upgrade"
                  : explanation.isRollback() ? "the rollback" : "the upgrade",
              waits ? "waits" : "does not start",
              view(Subject.CLUSTER_VERSION),
              "effect");
      steps.add(new Page.Step(List.of(upgrade), 0));
    }
    List<Symptom> operators =
        Stream.concat(cause.operators().stream(), cause.probable().stream()).toList();
    Stream.of(operators, cause.pools(), cause.nodes())
        .forEach(links -> steps.add(step(links, cause)));
    byKind(cause.objects()).forEach(links -> steps.add(step(links, cause)));
    steps.removeIf(step -> step.items().isEmpty());
    Outline.Section section = words.withoutChain(cause);
    return new Page.Chain(
        TextEscaper.line(section.title()), steps, PageBuilder.fields(section.lines()));
  }

  /** Objects of one kind are side by side, and do not cause each other's faults. */
  private static Collection<List<Symptom>> byKind(List<Symptom> objects) {
    return objects.stream()
        .collect(
            Collectors.groupingBy(
                link -> link.subject().kind(), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private Page.Step step(List<Symptom> links, Cause cause) {
    Predicate<Symptom> isRoot = link -> link.subject().equals(cause.root().subject());
    List<Page.ChainItem> items =
        links.stream()
            .sorted(Comparator.comparing(link -> !isRoot.test(link)))
            .limit(ITEMS_OF_A_STEP)
            .map(link -> item(link, isRoot.test(link), cause.probable().contains(link)))
            .toList();
    return new Page.Step(items, links.size() - items.size());
  }

  private Page.ChainItem item(Symptom link, boolean root, boolean probable) {
    String state =
        link.state() + words.since(link.since()) + (probable ? "; probably for this cause" : "");
    return new Page.ChainItem(
        TextEscaper.line(link.subject().qualifiedName()),
        TextEscaper.line(state),
        view(link.subject()),
        root ? "root" : probable ? "probable" : "effect");
  }

  private String view(Subject subject) {
    return lanes.contains(subject.id())
        ? "#lane="
            + URLEncoder.encode(TextEscaper.line(subject.id()), UTF_8)
            + "&at="
            + Ticks.instant(explanation.at())
        : "";
  }
}
