package io.holdfast.judge;

import com.google.re2j.Pattern;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.judge.Evaluator.SignalState;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Weighs the exceptions that name one rule and one subject against its violations. */
final class ExceptionMatcher {
  private final CaseContext frame;
  private final List<Exemption> live = new ArrayList<>();
  private final List<Exemption> expired = new ArrayList<>();

  /** How far exceptions cover a violation. */
  enum Answer {
    COVERED,
    /** They cover what is known of it, but it may reach further into unknown time. */
    UNDECIDED,
    OPEN
  }

  /**
   * {@code by} has the exceptions that apply, or else may. {@code note} tells of one that nearly
   * does.
   */
  record Cover(Answer answer, List<Exemption> by, String note) {}

  /** How much of the doubt an exception is given the benefit of. */
  private enum Benefit {
    NONE,
    LENGTH,
    ALL
  }

  ExceptionMatcher(CaseContext frame, List<Exemption> named) {
    this.frame = frame;
    named.forEach(
        exception -> (hasExpired(exception, frame.recording()) ? expired : live).add(exception));
  }

  static boolean hasExpired(Exemption exception, Recording recording) {
    return recording.yearKnown()
        && exception.expires() != null
        && LocalDate.ofInstant(Ticks.instant(recording.end()), ZoneOffset.UTC)
            .isAfter(exception.expires());
  }

  Cover cover(RawViolation breach) {
    if (breach.grade() == Truth.HINT) {
      // The reason and the length are lost, so an exception can be neither applied nor ruled out.
      List<Exemption> open =
          live.stream().filter(e -> holds(e, breach.span(), Truth.POSSIBLE)).toList();
      return new Cover(open.isEmpty() ? Answer.OPEN : Answer.UNDECIDED, open, "");
    }
    // Ours only restate origin's, so they cannot overrule it. What it does not quote has no length.
    List<Exemption> usable =
        breach.reported() == null
            ? live
            : live.stream()
                .filter(e -> !isBuiltIn(e) && (breach.what() == null || e.shorterThan() == null))
                .toList();
    List<Exemption> sure = covering(breach, usable, Benefit.NONE);
    if (!sure.isEmpty()) {
      return new Cover(Answer.COVERED, sure, "");
    }
    List<Exemption> soFar = covering(breach, usable, Benefit.LENGTH);
    if (!soFar.isEmpty() && breach.reported() == null) {
      return new Cover(Answer.UNDECIDED, soFar, "");
    }
    List<Exemption> possible = covering(breach, usable, Benefit.ALL);
    String note =
        covering(breach, expired, Benefit.LENGTH).stream()
            .map(e -> "the exception " + e.id() + " expired on " + e.expires())
            .findFirst()
            .or(
                () ->
                    possible.stream()
                        .map(
                            e ->
                                "the exception "
                                    + e.id()
                                    + " may apply, but the inputs do not show that "
                                    + unproven(e, breach))
                        .findFirst())
            .orElse("");
    return new Cover(
        !possible.isEmpty() && isExcusedQuote(breach) ? Answer.UNDECIDED : Answer.OPEN,
        possible,
        note);
  }

  /**
   * Whether only a JUnit file shows it, in a line that origin excused. Its context is then lost.
   */
  private boolean isExcusedQuote(RawViolation breach) {
    long at = breach.span().from();
    return breach.reported() == null
        && frame.recording().watchedAll().at(at) < 0
        && frame.evaluator().causes(frame.expr(), at).stream()
            .anyMatch(
                cause ->
                    frame.recording().origin().quotes(cause.segment().source())
                        && cause.segment().basis() == Basis.OBSERVED);
  }

  /** The exceptions that together cover every cause at every tick; empty if some part is left. */
  private List<Exemption> covering(
      RawViolation breach, List<Exemption> candidates, Benefit benefit) {
    Set<Exemption> used = new LinkedHashSet<>();
    for (Span episode : breach.episodes()) {
      List<Exemption> fitting =
          candidates.stream().filter(e -> isShortEnough(e, episode, benefit)).toList();
      if (fitting.isEmpty()) {
        return List.of();
      }
      for (Span piece : Signal.pieces(episode, frame.evaluator().signals(frame.expr()))) {
        List<State> states =
            frame.evaluator().causes(frame.expr(), piece.from()).stream()
                .map(SignalState::state)
                .toList();
        for (State state : states.isEmpty() ? List.of(new State("", "", "")) : states) {
          List<Exemption> matching =
              fitting.stream().filter(e -> matches(e, state, benefit)).toList();
          if (!coverPiece(
              piece, matching, benefit == Benefit.ALL ? Truth.POSSIBLE : Truth.SURE, used)) {
            return List.of();
          }
        }
      }
    }
    return List.copyOf(used);
  }

  /** One exception may hold for the first part of a piece, and another for the rest. */
  private boolean coverPiece(Span piece, List<Exemption> matching, int least, Set<Exemption> used) {
    long at = piece.from();
    while (at < piece.to()) {
      Span rest = new Span(at, piece.to());
      Optional<Exemption> next =
          matching.stream()
              .filter(e -> holds(e, Span.tick(rest.from()), least))
              .min(Comparator.comparing(e -> !holds(e, rest, least)));
      if (next.isEmpty()) {
        return false;
      }
      used.add(next.get());
      Expr during = next.get().during();
      at =
          during == null
              ? piece.to()
              : frame.evaluator().truth(during).spans(least, rest).get(0).to();
    }
    return true;
  }

  private boolean holds(Exemption exception, Span span, int least) {
    return exception.during() == null
        || frame.evaluator().truth(exception.during()).min(span) >= least;
  }

  private static boolean matches(Exemption exception, State state, Benefit benefit) {
    return matches(exception.reason(), Expr.Field.REASON.of(state), true, benefit)
        && matches(exception.message(), Expr.Field.MESSAGE.of(state), false, benefit);
  }

  private static boolean matches(
      @Nullable Pattern pattern, @Nullable String text, boolean whole, Benefit benefit) {
    if (pattern == null || text == null) {
      return pattern == null || benefit == Benefit.ALL;
    }
    return whole ? pattern.matches(text) : pattern.matcher(text).find();
  }

  private boolean isShortEnough(Exemption exception, Span episode, Benefit benefit) {
    if (exception.shorterThan() == null) {
      return true;
    }
    if (benefit != Benefit.ALL && isOfAnyAge(episode)) {
      return false;
    }
    Duration length;
    if (exception.measure() == null) {
      length = (benefit == Benefit.NONE ? furthest(episode) : episode).length();
    } else {
      Truth measured = frame.evaluator().truth(exception.measure());
      length =
          measured.spans(benefit == Benefit.NONE ? Truth.POSSIBLE : Truth.SURE, episode).stream()
              .map(Span::length)
              .reduce(Duration.ZERO, Duration::plus);
    }
    return length.compareTo(exception.shorterThan()) < 0;
  }

  /** How far an episode may reach through unknown time that the recording should speak for. */
  private Span furthest(Span episode) {
    if (frame.ruleCase().form() instanceof Form.Eventually
        || frame.ruleCase().form() instanceof Form.Transitions) {
      return episode;
    }
    long from = episode.from();
    while (from > Ticks.BEGINNING && mayContinue(from - 1)) {
      from =
          Math.max(frame.truth().stepAt(from - 1).from(), frame.horizon().stepAt(from - 1).from());
    }
    long to = episode.to();
    while (mayContinue(to)) {
      to = Math.min(frame.truth().stepAt(to).to(), frame.horizon().stepAt(to).to());
    }
    return new Span(from, to);
  }

  /** A snapshot's transition time is taken at its word here: it is the age that users see. */
  private boolean mayContinue(long tick) {
    return frame.truth().at(tick) >= Truth.UNKNOWN && frame.horizon().at(tick) >= Truth.SURE;
  }

  /** Whether it was seen once, with nothing to say since when. */
  private boolean isOfAnyAge(Span episode) {
    return frame.recording().precision() == TimePrecision.RELATIVE
        ? episode.length().toSeconds() == 0
        : episode.length().isZero() && frame.truth().at(episode.from() - 1) == Truth.UNKNOWN;
  }

  private String unproven(Exemption exception, RawViolation breach) {
    if (exception.shorterThan() != null && isOfAnyAge(breach.span())) {
      return "it is short enough";
    }
    return holds(exception, breach.span(), Truth.SURE)
        ? "the reason or message matches"
        : "its 'while' holds";
  }

  private static boolean isBuiltIn(Exemption exception) {
    return exception.source().path().matches("invariants/exceptions/(default|origin)\\.yaml");
  }
}
