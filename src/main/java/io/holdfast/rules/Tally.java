package io.holdfast.rules;

import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.SpanIndex;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@link Expr.Count} in one recording: when it is true, and which subjects make it so. Where
 * some subjects are unknown the count is a range, and the comparison may be unknown.
 */
public final class Tally {
  private final Expr.Count count;
  private final Selector selector;
  private final List<Member> members;
  private final RunningCount running;
  private final Truth truth;

  /** The least and the most that the comparison allows, or that {@code !=} forbids. */
  private final int least;

  private final int most;
  private final Map<List<Integer>, SpanIndex<Member>> indexes = new HashMap<>();
  private @Nullable Signal signal;

  /** A subject, and when it counts. */
  public record Member(Evaluator evaluator, Truth counts) {
    public Subject subject() {
      return evaluator.history().subject();
    }
  }

  /**
   * Why the comparison has its value.
   *
   * @param sign 1 if that is because of the subjects that count, and -1 if because of those that do
   *     not
   * @param needed how many such subjects it takes
   */
  public record Cause(int sign, int needed) {}

  Tally(Expr.Count count, Selector selector, Evaluation evaluation) {
    this.count = count;
    this.selector = selector;
    Recording recording = evaluation.recording();
    Truth unwatched = recording.watched().atLeast(Truth.SURE).not().atMost(Truth.UNKNOWN);
    this.members =
        selector.subjects(recording, count.counted()).stream()
            .map(subject -> member(evaluation.of(recording.history(subject), selector), unwatched))
            .toList();
    this.running = new RunningCount(members.stream().map(Member::counts).toList());
    this.least =
        switch (count.operator()) {
          case AFTER -> count.bound() + 1;
          case AT_MOST, BEFORE -> 0;
          default -> count.bound();
        };
    this.most =
        switch (count.operator()) {
          case BEFORE -> count.bound() - 1;
          case AT_LEAST, AFTER -> Integer.MAX_VALUE - 1;
          default -> count.bound();
        };
    Truth between = running.atLeast(least).and(running.atLeast(most + 1).not());
    // The number of subjects can decide a comparison by itself, but it is no evidence of any time.
    long first = members.stream().mapToLong(Tally::firstKnown).min().orElse(Ticks.FOREVER);
    this.truth =
        (count.operator() == Comparison.Operator.NOT_EQUAL ? between.not() : between)
            .combine(
                Truth.during(Span.before(first)),
                (grade, early) ->
                    early > 0 && Math.abs(grade) >= Truth.SURE ? Truth.UNKNOWN : grade);
  }

  private static long firstKnown(Member member) {
    Truth unknown = member.counts().uncertain();
    return unknown.at(Ticks.BEGINNING) > 0 ? unknown.stepAt(Ticks.BEGINNING).to() : Ticks.BEGINNING;
  }

  /** Unless a watch shows otherwise, an object may have replaced one that no input has. */
  private Member member(Evaluator evaluator, Truth unwatched) {
    History history = evaluator.history();
    Truth counts = evaluator.truth(count.counted()).and(history.exists());
    if (history.exists().at(Ticks.BEGINNING) < 0) {
      counts = counts.or(Truth.during(history.exists().stepAt(Ticks.BEGINNING)).and(unwatched));
    }
    return new Member(evaluator, counts.atMost(selector.labels().grade(history)));
  }

  public Expr.Count count() {
    return count;
  }

  public Selector selector() {
    return selector;
  }

  public List<Member> members() {
    return members;
  }

  public Truth truth() {
    return truth;
  }

  /** The comparison as a signal that is True or False. Each segment has one cause. */
  Signal signal() {
    if (signal == null) {
      List<Segment> segments = new ArrayList<>();
      Truth tooMany = running.atLeast(most + 1).atLeast(Truth.HINT);
      long at = Ticks.BEGINNING;
      while (at < Ticks.FOREVER) {
        Span step = truth.stepAt(at).intersect(tooMany.stepAt(at));
        int grade = truth.at(at);
        at = step.to();
        if (grade != Truth.UNKNOWN) {
          segments.add(
              new Segment(
                  step,
                  new State(grade > 0 ? Names.TRUE : Names.FALSE, "", ""),
                  Basis.of(grade),
                  FileLocation.of("")));
        }
      }
      signal = new Signal(segments);
    }
    return signal;
  }

  public Cause causeAt(long tick) {
    if (highest(Span.tick(tick), Truth.HINT) > most) {
      return new Cause(1, most + 1);
    }
    if (highest(Span.tick(tick), Truth.UNKNOWN) < least) {
      return new Cause(-1, members.size() - least + 1);
    }
    return least > 0 ? new Cause(1, least) : new Cause(-1, members.size() - most);
  }

  /** The most subjects that count at once in a span, with at least this grade. */
  public int highest(Span span, int grade) {
    return running.during(span, grade).max().orElse(0);
  }

  public int lowest(Span span, int grade) {
    return running.during(span, grade).min().orElse(0);
  }

  /**
   * Up to {@code limit} subjects that exist and are on the side of a cause, with at least this
   * grade, at some time in a span.
   */
  public List<Member> behind(Cause cause, Span span, int grade, int limit) {
    return indexes
        .computeIfAbsent(
            List.of(cause.sign(), grade),
            key ->
                new SpanIndex<>(
                    members.stream()
                        .flatMap(
                            member ->
                                side(member, cause).spans(grade).stream()
                                    .map(one -> new SpanIndex.Entry<>(one, member)))))
        .overlapping(span, limit);
  }

  /**
   * True in a span where enough subjects are left on the side of a cause, if one is taken off for
   * each truth that is true.
   */
  public Truth stillCaused(Cause cause, Span span, int grade, List<Truth> excused) {
    RunningCount off = new RunningCount(excused);
    Truth.Builder caused = new Truth.Builder(Truth.FALSE);
    for (long at = span.from(); at < span.to(); ) {
      Span step =
          new Span(at, Math.min(span.to(), Math.min(running.nextChange(at), off.nextChange(at))));
      int onSide =
          cause.sign() > 0 ? highest(step, grade) : members.size() - highest(step, 1 - grade);
      caused.set(
          step,
          onSide - off.during(step, Truth.SURE).sum() >= cause.needed() ? Truth.TRUE : Truth.FALSE);
      at = step.to();
    }
    return caused.build();
  }

  private static Truth side(Member member, Cause cause) {
    return cause.sign() > 0
        ? member.counts()
        : member.counts().not().and(member.evaluator().history().exists());
  }
}
