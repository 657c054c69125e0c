package io.holdfast.rules.syntax;

import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Selector;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that expressions may use, and the values that each can be compared with. */
public final class Vocabulary {

  /** The facts whose values can be listed. */
  public static final Map<String, List<String>> FACTS =
      Map.of(
          Facts.TOPOLOGY,
              List.of(
                  "HighlyAvailable",
                  "SingleReplica",
                  "DualReplica",
                  "HighlyAvailableArbiter",
                  "External"),
          Facts.UPGRADE_KIND, List.of("Patch", "Minor", "Major", "Architecture", Names.NONE),
          Facts.UPGRADE_RESULT, List.of("Completed", "Failed", "Running", Names.NONE));

  private static final Map<String, Expr.Field> FIELDS =
      Map.of("reason", Expr.Field.REASON, "message", Expr.Field.MESSAGE);

  private final OpenShiftKnowledge knowledge;
  private final SignalNames signals;
  private final Map<String, Subject> aliases;
  private final Map<String, Supplier<Expr>> pending = new TreeMap<>();
  private final Map<String, Expr> windows = new TreeMap<>();
  private final Map<String, Expr.Group> groups = new TreeMap<>();
  private final Set<String> resolving = new HashSet<>();

  public Vocabulary(OpenShiftKnowledge knowledge) {
    this.knowledge = knowledge;
    this.signals = new SignalNames(knowledge);
    this.aliases = new TreeMap<>(knowledge.aliases());
    SignalDefinition.windowNames().forEach(name -> windows.put(name, new Expr.InWindow(name)));
  }

  public Optional<Expr> expression(YamlNode yaml) {
    return yaml.as(text -> new ExprParser(text, this, yaml.reporter()).expression());
  }

  public SignalNames signals() {
    return signals;
  }

  public Map<String, Subject> aliases() {
    return Map.copyOf(aliases);
  }

  public void defineAlias(String name, String target, ProblemReporter reporter) {
    Subject subject = subject(target, reporter);
    if (!aliases.computeIfAbsent(name, n -> subject).equals(subject)) {
      reporter.error("the alias '" + name + "' already stands for " + aliases.get(name));
    }
  }

  public void defineGroup(String name, Selector selector, ProblemReporter reporter) {
    if (!name.matches("[A-Za-z0-9][\\w.-]*+")) {
      reporter.error(
          "the name of a group may hold only letters, digits and . _ -, unlike '" + name + "'");
    }
    Expr.Group earlier = groups.putIfAbsent(name, new Expr.Group(name, selector));
    if (earlier != null && !earlier.selector().equals(selector)) {
      reporter.error(
          "the group '" + name + "' already stands for " + RuleText.of(earlier.selector()));
    }
  }

  /** Throws {@link IllegalArgumentException} if there is no such group. */
  Expr.Group group(String name) {
    Expr.Group group = groups.get(name);
    if (group == null) {
      throw new IllegalArgumentException(
          "unknown group '"
              + name
              + "'"
              + (groups.isEmpty()
                  ? "; define it under 'groups'"
                  : Spelling.hint(name, groups.keySet())));
    }
    return group;
  }

  /** Windows may use each other in any order, so each is parsed when it is first needed. */
  public void defineWindow(String name, Supplier<Expr> definition, ProblemReporter reporter) {
    if (windows.containsKey(name) || pending.putIfAbsent(name, definition) != null) {
      reporter.error("there already is a window '" + name + "'");
    }
  }

  public Expr window(String name, ProblemReporter reporter) {
    Supplier<Expr> definition = pending.get(name);
    if (definition != null && !resolving.add(name)) {
      reporter.error("the window '" + name + "' is defined by itself");
    } else if (definition != null) {
      windows.put(name, signals.about(List.of(), definition));
      pending.remove(name);
    } else if (!windows.containsKey(name)) {
      String hint =
          signals.isWellKnown(name)
              ? Spelling.didYouMean(name + "=True")
              : Spelling.hint(name, union(windows.keySet(), pending.keySet()));
      reporter.error("unknown window '" + name + "'" + hint);
    }
    return windows.getOrDefault(name, new Expr.InWindow(name));
  }

  /** An alias, a whole subject id, or an operator's name. */
  public Subject subject(String word, ProblemReporter reporter) {
    Subject alias = aliases.get(word);
    if (alias != null) {
      return alias;
    }
    if (word.contains("/")) {
      Optional<String> meant = Kind.mistypedAs(word.substring(0, word.indexOf('/')));
      Optional<Subject> subject = meant.isPresent() ? Optional.empty() : Subject.parse(word);
      if (subject.isEmpty()) {
        String hint =
            meant.map(name -> Spelling.didYouMean(name.toLowerCase(Locale.ROOT))).orElse("");
        reporter.error("'" + word + "' is no subject id such as clusteroperator/dns" + hint);
      }
      return subject.orElse(Subject.operator(word));
    }
    if (!word.equals(word.toLowerCase(Locale.ROOT))
        || aliases.containsKey(word.toUpperCase(Locale.ROOT))) {
      List<String> known = union(aliases.keySet(), knowledge.operators().keySet());
      reporter.error("unknown alias '" + word + "'" + Spelling.hint(word, known));
    } else if (windows.containsKey(word) || pending.containsKey(word)) {
      reporter.error("expected 'and' or 'or' after the window '" + word + "'");
    } else {
      warnOfTypo(word, reporter);
    }
    return Subject.operator(word);
  }

  /** A name in a list of subjects, which may be an alias. */
  public Glob subjectGlob(String word, ProblemReporter reporter) {
    Subject alias = aliases.get(word);
    if (signals.mayBeAboutOperators()) {
      warnOfTypo(word, reporter);
    }
    return Glob.of(alias == null ? word : alias.id());
  }

  /** Any operator may exist, so a likely typo is only worth a warning. */
  private void warnOfTypo(String name, ProblemReporter reporter) {
    if (!name.contains("*") && !name.contains("?") && !aliases.containsKey(name)) {
      Spelling.nearMiss(name, knowledge.operators().keySet())
          .map(meant -> "unknown operator '" + name + "'" + Spelling.didYouMean(meant))
          .ifPresent(message -> reporter.warn(Warning.Code.UNKNOWN_OPERATOR, message));
    }
  }

  /** Checks a fact that a user sets, and returns its value as rules spell it. */
  public String givenFact(String key, String value, ProblemReporter reporter) {
    return fact(key, Comparison.equalTo(value), reporter).comparison().operand();
  }

  Expr.OfFact fact(String key, Comparison comparison, ProblemReporter reporter) {
    if (key.isEmpty()) {
      reporter.error("'fact.' lacks the fact's name");
    }
    Spelling.nearMiss(key, Facts.KNOWN)
        .ifPresent(
            meant -> reporter.error("unknown fact '" + key + "'" + Spelling.didYouMean(meant)));
    if (comparison.operator().equates() && !comparison.equals(Comparison.ANY_VALUE)) {
      String spelled = factValue(key, comparison.operand(), reporter);
      return new Expr.OfFact(key, new Comparison(comparison.operator(), spelled, null));
    }
    return new Expr.OfFact(key, comparison);
  }

  /** A fact's value as the recording spells it. */
  private String factValue(String key, String value, ProblemReporter reporter) {
    String spelled =
        knowledge.normalizeFact(
            key, key.equals(Facts.PLATFORM) ? value.toLowerCase(Locale.ROOT) : value);
    requireAmong(FACTS.getOrDefault(key, List.of()), spelled, "fact." + key, reporter);
    return spelled;
  }

  Expr.OfSignal signal(
      @Nullable Subject subject, String word, Comparison comparison, ProblemReporter reporter) {
    return subject == null
        ? checked(null, word, comparison, reporter)
        : signals.about(
            List.of(KindPattern.of(subject.kind())),
            () -> checked(subject, word, comparison, reporter));
  }

  private Expr.OfSignal checked(
      @Nullable Subject subject, String word, Comparison comparison, ProblemReporter reporter) {
    int dot = word.lastIndexOf('.');
    String signal = dot > word.lastIndexOf('/') ? word.substring(0, dot) : word;
    String suffix = word.substring(Math.min(word.length(), signal.length() + 1));
    Expr.Field field = FIELDS.getOrDefault(suffix, Expr.Field.VALUE);
    if (field == Expr.Field.VALUE && !signal.equals(word)) {
      String hint =
          Facts.KNOWN.contains(suffix)
              ? Spelling.didYouMean("fact." + suffix)
              : Spelling.hint(suffix, List.of("reason", "message"));
      reporter.error("unknown part '" + word + "'" + hint);
    } else if (requireSignal(signal, reporter) && field == Expr.Field.VALUE) {
      boolean isValue = comparison.operator().equates() && !comparison.equals(Comparison.ANY_VALUE);
      String operand =
          isValue
              ? signals.requireValue(signal, comparison.operand(), reporter)
              : comparison.operand();
      return new Expr.OfSignal(
          subject,
          signal,
          field,
          new Comparison(
              comparison.operator(), operand, comparison.pattern(), signals.orderOf(signal)));
    }
    return new Expr.OfSignal(subject, signal, field, comparison);
  }

  public boolean requireSignal(String signal, ProblemReporter reporter) {
    return signals.requireSignal(signal, reporter);
  }

  /** Checks a signal's value, and returns it as the recording spells it. */
  public String requireValue(String signal, String value, ProblemReporter reporter) {
    return signals.requireValue(signal, value, reporter);
  }

  private static List<String> union(Collection<String> first, Collection<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static void requireAmong(
      List<String> values, String value, String name, ProblemReporter reporter) {
    if (!values.isEmpty() && !values.contains(value)) {
      reporter.error(name + " is never '" + value + "'" + Spelling.hint(value, values));
    }
  }
}
