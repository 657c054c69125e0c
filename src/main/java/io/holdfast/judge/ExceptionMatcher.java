package io.holdfast.judge;

import com.google.re2j.Pattern;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.recording.Recording;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Basis;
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

/** Matches the exceptions for one rule and one subject against its violations. */
final class ExceptionMatcher {
  private final CaseContext context;
  private final List<Exemption> unexpired = new ArrayList<>();
  private final List<Exemption> expired = new ArrayList<>();

  /** How far exceptions cover a violation. */
  enum Answer {
    COVERED,
    /** They cover what is known of it, but it may reach further into unknown time. */
    UNDECIDED,
    OPEN
  }

  /**
   * {@code exceptions} are those that apply, or else those that may. {@code note} explains why one
   * that nearly applies does not.
   */
  record Match(Answer answer, List<Exemption> exceptions, String note) {
    boolean isCovered() {
      return answer == Answer.COVERED;
    }
  }

  /** Which unknowns count in an exception's favour: none, only the episode's length, or all. */
  private enum Leniency {
    NONE,
    LENGTH,
    ALL
  }

  ExceptionMatcher(CaseContext context, List<Exemption> named) {
    this.context = context;
    named.forEach(
        exception ->
            (hasExpired(exception, context.recording()) ? expired : unexpired).add(exception));
  }

  static boolean hasExpired(Exemption exception, Recording recording) {
    return recording.yearKnown()
        && exception.expires() != null
        && LocalDate.ofInstant(Ticks.instant(recording.end()), ZoneOffset.UTC)
            .isAfter(exception.expires());
  }

  static String expiry(Exemption exception) {
    return "the exception " + exception.id() + " expired on " + exception.expires();
  }

  Match match(RawViolation violation) {
    if (violation.grade() == Truth.HINT) {
      // The reason and the length are lost, so an exception can be neither applied nor ruled out.
      List<Exemption> open =
          unexpired.stream().filter(e -> holds(e, violation.span(), Truth.POSSIBLE)).toList();
      return new Match(open.isEmpty() ? Answer.OPEN : Answer.UNDECIDED, open, "");
    }
    // The built-in exceptions only restate origin's, so they cannot excuse a failure that origin
    // reports. If origin quotes no episode, there is no length for shorterThan to test.
    List<Exemption> usable =
        violation.reported() == null
            ? unexpired
            : unexpired.stream()
                .filter(e -> !isBuiltIn(e) && (violation.what() == null || e.shorterThan() == null))
                .toList();
    List<Exemption> sure = covering(violation, usable, Leniency.NONE);
    if (!sure.isEmpty()) {
      return new Match(Answer.COVERED, sure, "");
    }
    List<Exemption> soFar = covering(violation, usable, Leniency.LENGTH);
    if (!soFar.isEmpty() && violation.reported() == null) {
      return new Match(Answer.UNDECIDED, soFar, "");
    }
    List<Exemption> possible = covering(violation, usable, Leniency.ALL);
    String note =
        covering(violation, expired, Leniency.LENGTH).stream()
            .map(ExceptionMatcher::expiry)
            .findFirst()
            .orElseGet(() -> possible.isEmpty() ? "" : whyUnproven(possible.get(0), violation));
    return new Match(
        !possible.isEmpty() && isExcusedInJunit(violation) ? Answer.UNDECIDED : Answer.OPEN,
        possible,
        note);
  }

  /** Whether the only evidence is a line that origin excused in JUnit, which lacks the context. */
  private boolean isExcusedInJunit(RawViolation violation) {
    long at = violation.span().from();
    return violation.reported() == null
        && context.recording().watchedAllOperators().at(at) < 0
        && context.statesAt(at).stream()
            .map(SignalState::segment)
            .anyMatch(
                segment ->
                    context.recording().origin().containsLocation(segment.source())
                        && segment.basis() == Basis.OBSERVED);
  }

  /** The exceptions that together cover every state at every tick; empty if they do not. */
  private List<Exemption> covering(
      RawViolation violation, List<Exemption> candidates, Leniency leniency) {
    Set<Exemption> used = new LinkedHashSet<>();
    int least = leniency == Leniency.ALL ? Truth.POSSIBLE : Truth.SURE;
    for (Span episode : violation.episodes()) {
      List<Exemption> fitting =
          candidates.stream().filter(e -> isShortEnough(e, episode, leniency)).toList();
      if (fitting.isEmpty()) {
        return List.of();
      }
      for (Span piece : context.pieces(episode)) {
        List<State> states =
            context.statesAt(piece.from()).stream().map(SignalState::state).toList();
        for (State state : states.isEmpty() ? List.of(new State("", "", "")) : states) {
          List<Exemption> matching =
              fitting.stream().filter(e -> matches(e, state, leniency)).toList();
          if (!coverPiece(piece, matching, least, used)) {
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
              : context.evaluator().truth(during).spans(least, rest).get(0).to();
    }
    return true;
  }

  private boolean holds(Exemption exception, Span span, int least) {
    return exception.during() == null
        || context.evaluator().truth(exception.during()).min(span) >= least;
  }

  private static boolean matches(Exemption exception, State state, Leniency leniency) {
    return matches(exception.reason(), Expr.Field.REASON.of(state), true, leniency)
        && matches(exception.message(), Expr.Field.MESSAGE.of(state), false, leniency);
  }

  private static boolean matches(
      @Nullable Pattern pattern, @Nullable String text, boolean whole, Leniency leniency) {
    if (pattern == null || text == null) {
      return pattern == null || leniency == Leniency.ALL;
    }
    return whole ? pattern.matches(text) : pattern.matcher(text).find();
  }

  private boolean isShortEnough(Exemption exception, Span episode, Leniency leniency) {
    if (exception.shorterThan() == null) {
      return true;
    }
    if (leniency != Leniency.ALL && hasUnknownAge(episode)) {
      return false;
    }
    Duration length;
    if (exception.measure() == null) {
      length = (leniency == Leniency.NONE ? longestPossible(episode) : episode).length();
    } else {
      Truth measured = context.evaluator().truth(exception.measure());
      length =
          measured.spans(leniency == Leniency.NONE ? Truth.POSSIBLE : Truth.SURE, episode).stream()
              .map(Span::length)
              .reduce(Duration.ZERO, Duration::plus);
    }
    return length.compareTo(exception.shorterThan()) < 0;
  }

  /** How far an episode may reach through unknown time inside the horizon. */
  private Span longestPossible(Span episode) {
    if (!context.form().violationIsEpisode()) {
      return episode;
    }
    long from = episode.from();
    while (from > Ticks.BEGINNING && mayContinue(from - 1)) {
      from =
          Math.max(
              context.truth().stepAt(from - 1).from(), context.horizon().stepAt(from - 1).from());
    }
    long to = episode.to();
    while (mayContinue(to)) {
      to = Math.min(context.truth().stepAt(to).to(), context.horizon().stepAt(to).to());
    }
    return new Span(from, to);
  }

  /** A snapshot's transition time is trusted here, because it is the age that users see. */
  private boolean mayContinue(long tick) {
    return context.truth().at(tick) >= Truth.UNKNOWN && context.horizon().at(tick) >= Truth.SURE;
  }

  /** Whether the episode was seen only once, and nothing records when it began. */
  private boolean hasUnknownAge(Span episode) {
    return context.recording().precision() == TimePrecision.RELATIVE
        ? episode.length().toSeconds() == 0
        : episode.length().isZero() && context.truth().at(episode.from() - 1) == Truth.UNKNOWN;
  }

  private String whyUnproven(Exemption exception, RawViolation violation) {
    String prefix =
        "the exception " + exception.id() + " may apply, but the inputs do not show that ";
    if (exception.shorterThan() != null && hasUnknownAge(violation.span())) {
      return prefix + "it is short enough";
    }
    boolean inScope = holds(exception, violation.span(), Truth.SURE);
    return prefix + (inScope ? "the reason or message matches" : "its 'while' holds");
  }

  private static boolean isBuiltIn(Exemption exception) {
    return exception.source().path().matches("invariants/exceptions/(default|origin)\\.yaml");
  }
}
