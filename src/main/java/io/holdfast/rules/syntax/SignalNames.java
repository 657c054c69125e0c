package io.holdfast.rules.syntax;

import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.rules.KindDeclaration;
import io.holdfast.rules.ValueOrder;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the names and values of signals, for the kinds that an expression is about. A mistyped
 * condition would be absent from every object, and its rule would always pass.
 */
public final class SignalNames {
  private final List<String> openShiftSignals;
  private final List<KindDeclaration> declarations = new ArrayList<>();

  /** Names that are mistakes for OpenShift's kinds, in expressions that may be about any kind. */
  private final Problems unlessOtherKinds = new Problems();

  /** Empty for a window, an exception or an assertion, which may be used with any kind. */
  private List<KindPattern> current = List.of();

  SignalNames(OpenShiftKnowledge knowledge) {
    this.openShiftSignals =
        Stream.concat(knowledge.conditions().stream(), SignalDefinition.signalNames().stream())
            .toList();
  }

  public void declare(KindDeclaration declaration) {
    declarations.add(declaration);
  }

  public List<KindDeclaration> declarations() {
    return List.copyOf(declarations);
  }

  public Problems mistakesUnlessOtherKinds() {
    return unlessOtherKinds;
  }

  /** Runs a parser of expressions that are about these kinds. */
  public <T> T about(List<KindPattern> kinds, Supplier<T> parser) {
    List<KindPattern> outer = current;
    current = kinds;
    try {
      return parser.get();
    } finally {
      current = outer;
    }
  }

  boolean mayBeAboutOperators() {
    return current.isEmpty()
        || current.stream().anyMatch(pattern -> pattern.kind().info().ownReader());
  }

  boolean isWellKnown(String name) {
    return openShiftSignals.contains(name);
  }

  /**
   * How a word is written on the right of a comparison, if it is the name of a fact or of a signal
   * that is no condition.
   */
  Optional<String> asReference(String word) {
    String name = word.replaceFirst("^\\$", "");
    return Facts.KNOWN.contains(name)
        ? Optional.of("fact." + name)
        : name.equals(Names.VERSION) || isField(name)
            ? Optional.of("signal." + name)
            : Optional.empty();
  }

  /** Returns false if it has reported a mistake. */
  public boolean requireSignal(String signal, ProblemReporter reporter) {
    if (current.isEmpty()) {
      boolean possible = isPossibleForOtherKinds(signal);
      return isDeclared(signal)
          || requireOpenShiftSignal(
              signal, possible ? unlessOtherKinds.at(reporter.source()) : reporter)
          || possible;
    }
    if (isField(signal)) {
      return true;
    }
    if (kinds().allMatch(kind -> kind.info().extra())) {
      return requireSignalOfExtraKind(signal, reporter);
    }
    if (kinds().allMatch(kind -> kind.info().ownReader())) {
      return requireOpenShiftSignal(signal, reporter);
    }
    if (!Names.isField(signal) && Names.isCondition(signal)) {
      return requireCondition(signal, reporter);
    }
    if (SignalDefinition.signalNames().contains(signal)) {
      return true;
    }
    List<String> fields =
        Stream.concat(
                kinds().flatMap(kind -> kind.info().allSignals().keySet().stream()),
                declared().map(FieldSignal::name))
            .toList();
    String hint =
        Spelling.hint(signal, Stream.concat(fields.stream(), openShiftSignals.stream()).toList());
    reporter.error(
        "unknown signal '"
            + signal
            + "'"
            + (hint.endsWith("?") ? hint : "; a field becomes a signal under 'kinds'"));
    return false;
  }

  /** Checks a value, and returns it as the recording spells it. */
  public String requireValue(String signal, String value, ProblemReporter reporter) {
    if (isDeclared(signal) || (!current.isEmpty() && isField(signal))) {
      return FieldSignal.spelled(value);
    }
    boolean possible = current.isEmpty() && isField(signal);
    if (!possible || SignalDefinition.signalNames().contains(signal)) {
      Vocabulary.requireAmong(
          SignalDefinition.of(signal).values(),
          value,
          signal,
          possible ? unlessOtherKinds.at(reporter.source()) : reporter);
    }
    return possible ? FieldSignal.spelled(value) : value;
  }

  /** How a signal's values are ordered. */
  public ValueOrder orderOf(String signal) {
    boolean field =
        isDeclared(signal) || (isField(signal) && !SignalDefinition.signalNames().contains(signal));
    return field
        ? ValueOrder.ofField(
            signal
                + declared()
                    .filter(one -> one.name().equals(signal))
                    .flatMap(FieldSignal::keys)
                    .collect(Collectors.joining()))
        : ValueOrder.RELEASES;
  }

  private boolean requireOpenShiftSignal(String signal, ProblemReporter reporter) {
    if (openShiftSignals.contains(signal)) {
      return true;
    }
    Optional<String> meant =
        Facts.KNOWN.contains(signal)
            ? Optional.of("fact." + signal)
            : Spelling.nearMiss(
                signal, openShiftSignals.stream().filter(SignalNames::isOfOpenShift).toList());
    if (meant.isPresent() || !Names.isCondition(signal)) {
      reporter.error(
          "unknown signal '"
              + signal
              + "'"
              + meant.map(Spelling::didYouMean).orElse(Spelling.hint(signal, openShiftSignals)));
      return false;
    }
    reporter.lintWarning(
        Warning.Code.UNKNOWN_CONDITION,
        "'"
            + signal
            + "' is no condition that holdfast knows; an object that lacks it has it Absent");
    return true;
  }

  /**
   * An operator may have a condition such as Healthy or Stale, which is no typo of these signals.
   */
  private static boolean isOfOpenShift(String signal) {
    return !SignalDefinition.of(signal).isOnlyOfExtraKinds()
        && !signal.equals(Names.MEMBERSHIP)
        && !List.of(
                Names.HEALTH,
                Names.DOWN,
                Names.STALE,
                Names.FAULT,
                Names.TERMINATING,
                Names.SUPERSEDED)
            .contains(signal);
  }

  /**
   * Alerts, events and the like have a few signals, and no conditions but a backend's Available.
   */
  private boolean requireSignalOfExtraKind(String signal, ProblemReporter reporter) {
    List<String> own =
        Stream.concat(
                kinds().filter(Kind.BACKEND::equals).map(backend -> Names.AVAILABLE),
                SignalDefinition.signalNames().stream()
                    .filter(
                        name ->
                            kinds()
                                .anyMatch(
                                    kind ->
                                        SignalDefinition.of(name)
                                            .kinds()
                                            .contains(kind.apiName()))))
            .toList();
    if (!own.contains(signal)) {
      reporter.error("unknown signal '" + signal + "'" + Spelling.hint(signal, own));
    }
    return own.contains(signal);
  }

  private boolean requireCondition(String type, ProblemReporter reporter) {
    boolean allKnown = kinds().noneMatch(kind -> kind.info().conditions().isEmpty());
    Optional<String> meant =
        allKnown
            ? Spelling.nearMiss(
                type, kinds().flatMap(kind -> kind.info().conditions().stream()).toList())
            : Optional.empty();
    meant.ifPresent(
        known -> reporter.error("unknown signal '" + type + "'" + Spelling.didYouMean(known)));
    return meant.isEmpty();
  }

  private boolean isPossibleForOtherKinds(String signal) {
    return isField(signal) || (!Names.isField(signal) && Names.isCondition(signal));
  }

  private boolean isField(String signal) {
    return Names.isField(signal)
        && (isDeclared(signal)
            || kinds().anyMatch(kind -> kind.info().allSignals().containsKey(signal)));
  }

  private boolean isDeclared(String signal) {
    return !declarations.isEmpty() && declared().anyMatch(field -> field.name().equals(signal));
  }

  private Stream<FieldSignal> declared() {
    return declarations.stream()
        .filter(
            one ->
                isAnyKind()
                    || current.stream()
                        .anyMatch(pattern -> pattern.name().equalsIgnoreCase(one.kind().name())))
        .flatMap(one -> one.signals().stream());
  }

  private boolean isAnyKind() {
    return current.isEmpty() || current.stream().anyMatch(KindPattern::isWildcard);
  }

  private Stream<Kind> kinds() {
    return isAnyKind() ? Kind.all().stream() : current.stream().map(KindPattern::kind);
  }
}
