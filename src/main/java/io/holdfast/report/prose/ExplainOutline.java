package io.holdfast.report.prose;

import static java.util.Objects.requireNonNull;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Operators;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Stage;
import io.holdfast.explain.Explanation.Status;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.Explanation.Wait;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An explanation in words. */
public final class ExplainOutline {
  private static final int NAMES_LISTED = 8;
  private static final int MESSAGE_LINES = 4;
  private static final int MESSAGE_WIDTH = 420;
  private static final int STAGES_LISTED = 10;

  private final Explanation story;
  private final TimeFormatter words;
  private final List<Outline.Section> sections = new ArrayList<>();

  private ExplainOutline(Explanation story) {
    this.story = story;
    this.words = new TimeFormatter(story.recording());
  }

  public static Outline of(Explanation story) {
    ExplainOutline outline = new ExplainOutline(story);
    if (!story.recording().subjects().isEmpty()) {
      outline.head();
    }
    story.causes().forEach(outline::cause);
    outline.time();
    outline.sections.addAll(Outline.mind(story.recording().warnings()));
    return new Outline(
        story.status().label().replace('-', ' ').toUpperCase(Locale.ROOT),
        outline.headline(),
        outline.sections);
  }

  private String headline() {
    String elapsed = story.elapsed().map(Durations::format).orElse("");
    String waiting =
        story.waits().isEmpty()
            ? ""
            : "; the CVO waits on " + names(story.waits().stream().map(Wait::operator).toList());
    return switch (story.status()) {
      case UPGRADING -> "for " + (isInferred() ? "at least " : "") + elapsed + waiting;
      case FAILED -> "not finished after " + elapsed + waiting;
      case NODES_PENDING ->
          "the control plane is done, after "
              + elapsed
              + "; not done: pool "
              + story.pools().stream()
                  .filter(Pool::isPending)
                  .map(Pool::name)
                  .collect(Collectors.joining(", "));
      case FINISHED -> "in " + elapsed;
      case NO_UPGRADE ->
          "in this recording"
              + (story.toVersion() == null ? "" : "; the cluster is at " + story.toVersion());
      case UNKNOWN ->
          story.recording().subjects().isEmpty()
              ? "cannot tell: the inputs hold no evidence"
              : "cannot tell "
                  + (story.upgrade() == null
                      ? "whether the cluster upgrades"
                      : "how the upgrade ended")
                  + " (needs oc get clusterversion -o yaml)";
    };
  }

  private boolean isInferred() {
    return story.upgrade() != null && story.upgrade().basis() != Basis.OBSERVED;
  }

  private void head() {
    section("");
    Upgrade upgrade = story.upgrade();
    if (upgrade != null) {
      line(
          "Upgrade",
          Objects.toString(story.fromVersion(), "an unknown version")
              + " to "
              + Objects.toString(story.toVersion(), "an unknown version"));
      boolean ended = !upgrade.open() && upgrade.span().to() <= story.at() + 1;
      line(
          "",
          (isInferred() ? upgrade.basis().label() + " " : "")
              + (ended
                  ? words.span(upgrade.span())
                  : "since " + words.time(upgrade.span().from())));
    }
    line("As of", words.withZone(words.time(story.at())));
    Operators operators = story.operators();
    if (operators.unknown().size() < operators.total()) {
      line(
          "Operators",
          operators.done().size()
              + " of "
              + operators.total()
              + (upgrade == null ? " at this version" : " done")
              + (operators.behind().isEmpty() ? "" : "; behind: " + names(operators.behind()))
              + (operators.unknown().isEmpty()
                  ? ""
                  : "; not known: " + names(operators.unknown())));
    }
    String label = "Pools";
    for (Pool pool : story.pools()) {
      line(
          label,
          pool.name()
              + ": "
              + pool.state()
              + (pool.paused() && pool.degraded() ? " and paused" : "")
              + (pool.total() == null || pool.updated() == null
                  ? ""
                  : ", " + pool.updated() + " of " + pool.total() + " nodes updated"));
      label = "";
    }
    Symptom cvo = story.cvo();
    if (cvo != null) {
      line("CVO says", cvo.state() + since(cvo.since()));
      message("", cvo.message());
    }
  }

  private void cause(Cause cause) {
    section((cause.blocking() ? "Waiting because " : "Also: ") + cause.summary());
    Symptom root = cause.root();
    if (!cause.summary().endsWith(root.state()) || !root.subject().isOperator()) {
      links(root.subject().is(Kind.CLUSTER_VERSION) ? "version" : "operator", cause.operators());
    }
    links("probably", cause.probable());
    links("pool", cause.pools());
    if (cause.nodes().size() == 1 && cause.summary().contains(root.subject().name())) {
      if (root.since() != null) {
        line("node", since(root.since()).strip());
      }
    } else {
      Map<String, List<Subject>> byState =
          cause.nodes().stream()
              .collect(
                  Collectors.groupingBy(
                      Symptom::state,
                      TreeMap::new,
                      Collectors.mapping(Symptom::subject, Collectors.toList())));
      byState.forEach(
          (state, nodes) ->
              line(nodes.size() == 1 ? "node" : "nodes", names(nodes) + ": " + state));
    }
    if (!root.reason().isEmpty() && !cause.summary().endsWith(root.reason())) {
      line("reason", root.reason());
    }
    message("message", root.message());
    if (root.source() != null) {
      line("at", root.source().toString());
    }
  }

  private void links(String label, List<Symptom> links) {
    for (int i = 0; i < links.size(); i++) {
      Symptom link = links.get(i);
      boolean named =
          story.waits().stream().anyMatch(wait -> wait.operator().equals(link.subject()));
      line(
          i == 0 ? label : "",
          (link.subject().equals(Subject.CLUSTER_VERSION)
                  ? ""
                  : link.subject().name() + (named ? " (named by the CVO): " : ": "))
              + link.state()
              + since(link.since()));
    }
  }

  /** A long line keeps its end too, where an error names its cause. */
  private void message(String label, String message) {
    List<String> lines = message.lines().filter(line -> !line.isBlank()).toList();
    for (int i = 0; i < Math.min(lines.size(), MESSAGE_LINES); i++) {
      String line = lines.get(i);
      int length = line.codePointCount(0, line.length());
      line(
          i == 0 ? label : "",
          length <= MESSAGE_WIDTH
              ? line
              : line.substring(0, line.offsetByCodePoints(0, MESSAGE_WIDTH / 2))
                  + " ... "
                  + line.substring(line.offsetByCodePoints(0, length - MESSAGE_WIDTH / 2)));
    }
    if (lines.size() > MESSAGE_LINES) {
      line("", "and " + Phrases.count(lines.size() - MESSAGE_LINES, "more line"));
    }
  }

  private void time() {
    Upgrade upgrade = story.upgrade();
    List<Stage> measured = story.time().stream().filter(stage -> stage.from() != null).toList();
    boolean over = story.status() != Status.UPGRADING;
    if (upgrade == null || !over || story.time().isEmpty()) {
      return;
    }
    if (!measured.isEmpty()) {
      section("Where the time went (these overlap)");
    }
    for (Stage stage : measured.subList(0, Math.min(measured.size(), STAGES_LISTED))) {
      Span span = new Span(requireNonNull(stage.from()), stage.to());
      line(
          Durations.format(span.length()),
          name(stage.subject())
              + ", "
              + (stage.open()
                  ? "from " + words.time(span.from()) + ", with no end on record"
                  : words.span(span))
              + (stage.note().isEmpty()
                  ? ""
                  : ", " + TextEscaper.line(stage.note(), MESSAGE_WIDTH / 2)));
    }
    if (measured.size() > STAGES_LISTED) {
      line("", "and " + (measured.size() - STAGES_LISTED) + " shorter");
    }
    Map<Long, List<Subject>> byMinute =
        story.time().stream()
            .filter(stage -> stage.from() == null)
            .collect(
                Collectors.groupingBy(
                    stage -> new Span(upgrade.span().from(), stage.to()).length().toMinutes(),
                    TreeMap::new,
                    Collectors.mapping(Stage::subject, Collectors.toList())));
    if (!byMinute.isEmpty()) {
      section(
          "When "
              + (measured.isEmpty() ? "each part" : "the rest")
              + " last finished (no start is on record)");
    }
    byMinute.forEach(
        (minute, subjects) ->
            line(
                "+" + (minute == 0 ? "0m" : Durations.format(Duration.ofMinutes(minute))),
                names(subjects)));
  }

  private String since(@Nullable Long tick) {
    return tick == null
        ? ""
        : " since "
            + words.time(tick)
            + " ("
            + Durations.format(new Span(tick, story.at()).length())
            + ")";
  }

  private static String names(List<Subject> subjects) {
    return subjects.stream()
            .limit(NAMES_LISTED)
            .map(ExplainOutline::name)
            .collect(Collectors.joining(", "))
        + (subjects.size() > NAMES_LISTED
            ? " and " + (subjects.size() - NAMES_LISTED) + " more"
            : "");
  }

  private static String name(Subject subject) {
    return subject.is(Kind.CLUSTER_VERSION)
        ? "the CVO"
        : (subject.is(Kind.MACHINE_CONFIG_POOL) ? "pool " : "") + subject.name();
  }

  private void section(String title) {
    sections.add(new Outline.Section(title, new ArrayList<>()));
  }

  private void line(String label, String text) {
    sections.get(sections.size() - 1).lines().add(Map.entry(label, text));
  }
}
