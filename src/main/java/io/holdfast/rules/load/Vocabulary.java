package io.holdfast.rules.load;

import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Signals;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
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

  private final OpenShiftKnowledge knowledge;
  private final Map<String, Subject> aliases;
  private final Map<String, Supplier<Expr>> pending = new TreeMap<>();
  private final Map<String, Expr> windows = new TreeMap<>();
  private final Set<String> resolving = new HashSet<>();

  public Vocabulary(OpenShiftKnowledge knowledge) {
    this.knowledge = knowledge;
    this.aliases = new TreeMap<>(knowledge.aliases());
    Names.WINDOWS.forEach(name -> windows.put(name, new Expr.InWindow(name)));
  }

  Map<String, Subject> aliases() {
    return Map.copyOf(aliases);
  }

  public void defineAlias(String name, String target, ProblemReporter place) {
    Subject subject = subject(target, place);
    if (!aliases.computeIfAbsent(name, n -> subject).equals(subject)) {
      place.error("the alias '" + name + "' already stands for " + aliases.get(name));
    }
  }

  /** Windows may use each other in any order, so each is parsed when it is first needed. */
  void defineWindow(String name, Supplier<Expr> definition, ProblemReporter place) {
    if (windows.containsKey(name) || pending.putIfAbsent(name, definition) != null) {
      place.error("there already is a window '" + name + "'");
    }
  }

  Expr window(String name, ProblemReporter place) {
    Supplier<Expr> definition = pending.get(name);
    if (definition != null && !resolving.add(name)) {
      place.error("the window '" + name + "' is defined by itself");
    } else if (definition != null) {
      windows.put(name, definition.get());
      pending.remove(name);
    } else if (!windows.containsKey(name)) {
      List<String> known =
          Stream.concat(windows.keySet().stream(), pending.keySet().stream()).toList();
      boolean signal = knowledge.conditions().contains(name) || Signals.isPlain(name);
      place.error(
          "unknown window '"
              + name
              + "'"
              + (signal ? Spelling.didYouMean(name + "=True") : Spelling.hint(name, known)));
    }
    return windows.getOrDefault(name, new Expr.InWindow(name));
  }

  /** An alias, a whole subject id, or an operator's name. */
  public Subject subject(String word, ProblemReporter place) {
    Subject alias = aliases.get(word);
    if (alias != null) {
      return alias;
    }
    if (word.contains("/")) {
      Optional<Subject> subject = Subject.parse(word);
      if (subject.isEmpty()) {
        List<String> prefixes = Kind.all().stream().map(Kind::prefix).toList();
        place.error(
            "'"
                + word
                + "' is no subject id such as clusteroperator/dns"
                + Spelling.hint(word.substring(0, word.indexOf('/')), prefixes));
      }
      return subject.orElse(Subject.operator(word));
    }
    if (!word.equals(word.toLowerCase(Locale.ROOT))
        || aliases.containsKey(word.toUpperCase(Locale.ROOT))) {
      place.error(
          "unknown alias '"
              + word
              + "'"
              + Spelling.hint(
                  word,
                  Stream.concat(aliases.keySet().stream(), knowledge.operators().keySet().stream())
                      .toList()));
    } else if (windows.containsKey(word) || pending.containsKey(word)) {
      place.error("expected 'and' or 'or' after the window '" + word + "'");
    } else {
      doubtOperator(word, place);
    }
    return Subject.operator(word);
  }

  /** A name in a list of subjects, which may be an alias. */
  public Glob subjectGlob(String word, ProblemReporter place) {
    Subject alias = aliases.get(word);
    doubtOperator(word, place);
    return Glob.of(alias == null ? word : alias.id());
  }

  /** Any operator may exist, so a likely typo is only worth a warning. */
  private void doubtOperator(String name, ProblemReporter place) {
    if (!name.contains("*") && !name.contains("?") && !aliases.containsKey(name)) {
      Spelling.nearMiss(name, knowledge.operators().keySet())
          .ifPresent(
              meant ->
                  place.warn(
                      Warning.Code.UNKNOWN_OPERATOR,
                      "unknown operator '" + name + "'" + Spelling.didYouMean(meant)));
    }
  }

  public Expr.OfFact fact(String key, Comparison comparison, ProblemReporter place) {
    if (key.isEmpty()) {
      place.error("'fact.' lacks the fact's name");
    }
    Spelling.nearMiss(key, Facts.KNOWN)
        .ifPresent(meant -> place.error("unknown fact '" + key + "'" + Spelling.didYouMean(meant)));
    if (comparison.operator().equates()) {
      String spelled = factValue(key, comparison.operand(), place);
      return new Expr.OfFact(key, new Comparison(comparison.operator(), spelled, null));
    }
    return new Expr.OfFact(key, comparison);
  }

  /** A fact's value as the recording spells it. */
  private String factValue(String key, String value, ProblemReporter place) {
    String spelled =
        knowledge.spelled(key, key.equals(Facts.PLATFORM) ? value.toLowerCase(Locale.ROOT) : value);
    requireAmong(FACTS.getOrDefault(key, List.of()), spelled, "fact." + key, place);
    return spelled;
  }

  Expr signal(
      @Nullable Subject subject, String word, Comparison comparison, ProblemReporter place) {
    int dot = word.lastIndexOf('.');
    String signal = dot > word.lastIndexOf('/') ? word.substring(0, dot) : word;
    String suffix = word.substring(Math.min(word.length(), signal.length() + 1));
    Expr.Field field =
        suffix.equals("reason")
            ? Expr.Field.REASON
            : suffix.equals("message") ? Expr.Field.MESSAGE : Expr.Field.VALUE;
    if (field == Expr.Field.VALUE && !signal.equals(word)) {
      boolean fact = Facts.KNOWN.contains(suffix);
      place.error(
          "unknown part '"
              + word
              + "'"
              + (fact
                  ? Spelling.didYouMean("fact." + suffix)
                  : Spelling.hint(suffix, List.of("reason", "message"))));
    } else if (requireSignal(signal, place)
        && field == Expr.Field.VALUE
        && comparison.operator().equates()) {
      requireValue(signal, comparison.operand(), place);
    }
    return new Expr.OfSignal(subject, signal, field, comparison);
  }

  /** A mistyped condition would be absent from every object, and its rule would always pass. */
  public boolean requireSignal(String signal, ProblemReporter place) {
    List<String> known =
        Stream.concat(knowledge.conditions().stream(), Signals.plain().stream()).toList();
    Optional<String> meant =
        Facts.KNOWN.contains(signal)
            ? Optional.of("fact." + signal)
            : Spelling.nearMiss(signal, known);
    if (meant.isPresent() || !(Names.isCondition(signal) || Signals.isPlain(signal))) {
      place.error(
          "unknown signal '"
              + signal
              + "'"
              + meant.map(Spelling::didYouMean).orElse(Spelling.hint(signal, known)));
      return false;
    }
    if (!known.contains(signal)) {
      place.doubt(
          Warning.Code.UNKNOWN_CONDITION,
          "'"
              + signal
              + "' is no condition that holdfast knows; an object that lacks it has it Absent");
    }
    return true;
  }

  public void requireValue(String signal, String value, ProblemReporter place) {
    requireAmong(Signals.values(signal), value, signal, place);
  }

  private static void requireAmong(
      List<String> values, String value, String name, ProblemReporter place) {
    if (!values.isEmpty() && !values.contains(value)) {
      place.error(name + " is never '" + value + "'" + Spelling.hint(value, values));
    }
  }
}
