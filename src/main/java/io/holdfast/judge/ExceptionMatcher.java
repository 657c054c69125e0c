package io.holdfast.judge;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.recording.Recording;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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

  /**
   * Which unknowns count in an exception's favour: none, only the episode's length or a count's
   * range, or all.
   */
  enum Leniency {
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

    for (Span episode : violation.episodes()) {
      List<Exemption> fitting =
          candidates.stream().filter(e -> isShortEnough(e, episode, leniency)).toList();
      if (fitting.isEmpty()) {
        return List.of();
      }
      List<Span> covered =
          new StateCover(context.evaluator(), fitting, leniency, used)
              .covered(context.form().expr(), episode);
      if (Truth.during(covered).min(episode) < 0) {
        return List.of();
      }
    }
    return List.copyOf(used);
  }

  /**
   * The time in the scope that a total leaves out. {@code shorterThan} is tested on whole episodes.
   */
  ExceptedTime exceptedTime(Leniency leniency) {
    List<ExceptedTime.Part> parts = new ArrayList<>();
    if (unexpired.isEmpty()) {
      return new ExceptedTime(parts);
    }
    for (Span episode : context.episodes(context.truth())) {
      List<Exemption> fitting =
          unexpired.stream().filter(e -> isShortEnough(e, episode, leniency)).toList();
      for (Span inScope : context.scope().spans(Truth.POSSIBLE, episode)) {
        Set<Exemption> used = new LinkedHashSet<>();
        new StateCover(context.evaluator(), fitting, leniency, used)
            .covered(context.form().expr(), inScope)
            .forEach(span -> parts.add(new ExceptedTime.Part(span, List.copyOf(used))));
      }
    }
    StateCover ofAnyLength =
        new StateCover(
            context.evaluator(),
            unexpired.stream().filter(e -> e.shorterThan() == null).toList(),
            leniency,
            new HashSet<>());
    for (Span unknown : context.truth().uncertain().spans(Truth.SURE)) {
      ofAnyLength
          .coveredInAnyState(unknown)
          .forEach(span -> parts.add(new ExceptedTime.Part(span, List.of())));
    }
    return new ExceptedTime(parts);
  }

  private boolean holds(Exemption exception, Span span, int least) {
    return exception.during() == null
        || context.evaluator().truth(exception.during()).min(span) >= least;
  }

  private boolean isShortEnough(Exemption exception, Span episode, Leniency leniency) {
    if (exception.shorterThan() == null) {
      return true;
    }
    if (leniency != Leniency.ALL
        && hasUnknownAge(episode)
        && !(leniency == Leniency.NONE && followsGoodState(episode))) {
      return false;
    }
    Duration length;
    if (exception.measure() == null) {
      length =
          switch (leniency) {
            case NONE -> context.form().longestPossible(context, episode).length();
            case LENGTH -> knownLength(episode);
            case ALL -> episode.length();
          };
    } else {
      Truth measured = context.evaluator().truth(exception.measure());
      length =
          measured.spans(leniency == Leniency.NONE ? Truth.POSSIBLE : Truth.SURE, episode).stream()
              .map(Span::length)
              .reduce(Duration.ZERO, Duration::plus);
    }
    return length.compareTo(exception.shorterThan()) < 0;
  }

  /**
   * The length of an episode, with those that only unknown time separates from it. A missed scrape
   * must not turn one long outage into two that are short enough.
   */
  private Duration knownLength(Span episode) {
    if (!context.form().violationIsEpisode()) {
      return episode.length();
    }
    return context.truth().spans(Truth.SURE, context.longestPossible(episode)).stream()
        .map(Span::length)
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Whether the episode was seen only once, and nothing records when it began. */
  private boolean hasUnknownAge(Span episode) {
    return context.recording().precision() == TimePrecision.RELATIVE
        ? episode.length().toSeconds() == 0
        : episode.length().isZero() && context.truth().at(episode.from() - 1) == Truth.UNKNOWN;
  }

  /**
   * Whether an earlier record, such as the sample before, limits how long the episode can have
   * lasted.
   */
  private boolean followsGoodState(Span episode) {
    return context.recording().precision() != TimePrecision.RELATIVE
        && context.truth().at(context.longestPossible(episode).from() - 1) <= -Truth.SURE;
  }

  private String whyUnproven(Exemption exception, RawViolation violation) {
    String prefix =
        "the exception " + exception.id() + " may apply, but the inputs do not show that ";
    if (exception.shorterThan() != null
        && (hasUnknownAge(violation.span())
            || (exception.measure() == null
                && knownLength(violation.span()).compareTo(exception.shorterThan()) >= 0))) {
      return prefix + "it is short enough";
    }
    boolean inScope = holds(exception, violation.span(), Truth.SURE);
    return prefix + (inScope ? "the reason or message matches" : "its 'while' holds");
  }

  private static boolean isBuiltIn(Exemption exception) {
    return exception.source().path().matches("invariants/exceptions/(default|origin)\\.yaml");
  }
}
