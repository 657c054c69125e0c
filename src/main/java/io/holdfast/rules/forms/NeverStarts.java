package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * {@code neverStarts}: fewer than {@code times} episodes begin in one span of the scope, or in any
 * period of length {@code within} there.
 */
public record NeverStarts(Expr expr, int times, @Nullable Duration within) implements Form {
  static final FormSyntax SYNTAX =
      new FormSyntax("neverStarts", List.of("times", "within"), NeverStarts::parse);

  /**
   * The start of an episode, at some tick from {@code earliest} to the episode's first known one.
   * {@code grade} is how surely it started.
   */
  private record Onset(long earliest, Span episode, int grade) {}

  private static Optional<Form> parse(Fields fields, Vocabulary vocabulary) {
    int times = fields.as("times", NeverStarts::parseTimes).orElse(1);
    Duration within = fields.duration("within");
    if (fields.has("neverStarts")) {
      fields.needs("within", "times");
    }
    Optional<Expr> expr = fields.get("neverStarts").flatMap(vocabulary::expression);
    return expr.map(given -> new NeverStarts(given, times, within));
  }

  private static int parseTimes(String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException(
          "'times' must be a whole number from 1 up, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  @Override
  public List<Expr> expressions() {
    return List.of(expr());
  }

  @Override
  public Span longestPossible(CaseContext context, Span episode) {
    return context.longestPossible(episode);
  }

  @Override
  public Expr violatedWhen() {
    return expr;
  }

  @Override
  public boolean violationIsEpisode() {
    return true;
  }

  @Override
  public boolean violationIsAbsence() {
    return false;
  }

  @Override
  public String describe(String state, int episodes) {
    return episodes > 1 ? state + " " + episodes + " times" : state;
  }

  @Override
  public void addKeys(Map<String, @Nullable Object> keys) {
    keys.put("neverStarts", expr);
    keys.put("times", times > 1 ? times : null);
    keys.put("within", within);
  }

  @Override
  public FormResult check(CaseContext context) {
    Truth truth = context.truthWithoutInstall();
    NavigableMap<Long, Onset> byStart = new TreeMap<>();
    for (Span episode : truth.spans(Truth.SURE, context.recorded())) {
      byStart.put(episode.from(), onset(truth, episode));
    }

    List<RawViolation> violations = new ArrayList<>();
    for (Span span : context.scope().spans(Truth.SURE)) {
      List<Onset> sure =
          byStart.subMap(span.from(), span.to()).values().stream()
              .filter(onset -> onset.grade() >= Truth.HINT && span.contains(onset.earliest()))
              .toList();
      groups(sure, Onset::earliest).forEach(group -> violations.add(violation(context, group)));
    }

    // Any number of episodes can begin in unknown time. Elsewhere only the known ones can.
    List<Span> undecidedSpans = new ArrayList<>();
    Truth uncertain = truth.uncertain();
    for (Span span : context.scope().spans(Truth.POSSIBLE)) {
      undecidedSpans.addAll(uncertain.spans(Truth.SURE, span));
      List<Onset> possible = List.copyOf(byStart.subMap(span.from(), span.to()).values());
      for (List<Onset> group : groups(possible, onset -> onset.episode().from())) {
        group.forEach(
            onset ->
                undecidedSpans.add(
                    new Span(onset.episode().from() - 1, onset.episode().from() + 1)));
      }
    }
    Truth undecided = Truth.during(undecidedSpans);
    return new FormResult(violations, undecided, undecided, context.basisOfPass(truth), List.of());
  }

  /** Looks back through unknown time for the last tick at which the episode had not begun. */
  private static Onset onset(Truth truth, Span episode) {
    long earliest = episode.from();
    if (truth.at(earliest - 1) == -Truth.HINT) {
      return new Onset(earliest, episode, Truth.HINT);
    }
    while (earliest > Ticks.BEGINNING && Math.abs(truth.at(earliest - 1)) < Truth.SURE) {
      earliest = truth.stepAt(earliest - 1).from();
    }
    boolean wasFalse = earliest > Ticks.BEGINNING && truth.at(earliest - 1) < 0;
    return new Onset(earliest, episode, wasFalse ? truth.at(episode.from()) : Truth.UNKNOWN);
  }

  /** The series of onsets that break the rule. Series that share an onset are one violation. */
  private List<List<Onset>> groups(List<Onset> onsets, ToLongFunction<Onset> firstTime) {
    List<List<Onset>> groups = new ArrayList<>();
    int grouped = -1;
    for (int first = 0; first + times <= onsets.size(); first++) {
      int last = first + times - 1;
      Span spread =
          new Span(firstTime.applyAsLong(onsets.get(first)), onsets.get(last).episode().from());
      if (within == null || first == last || !spread.longerThan(within)) {
        if (first > grouped) {
          groups.add(new ArrayList<>());
        }
        groups
            .get(groups.size() - 1)
            .addAll(onsets.subList(Math.max(first, grouped + 1), last + 1));
        grouped = last;
      }
    }
    return groups;
  }

  private RawViolation violation(CaseContext context, List<Onset> group) {
    List<Span> episodes = group.stream().map(Onset::episode).toList();
    List<Onset> certain = group.stream().filter(onset -> onset.grade() >= Truth.SURE).toList();
    int grade = certain.stream().mapToInt(Onset::grade).min().orElse(Truth.SURE + 1);
    String warningReason = groups(certain, Onset::earliest).isEmpty() ? RawViolation.HINTED : null;
    if (warningReason == null && group.size() == 1) {
      warningReason = new ClockSkewCheck(context).warningReason(episodes.get(0));
    }
    return new RawViolation(episodes, grade, null, warningReason, null);
  }
}
