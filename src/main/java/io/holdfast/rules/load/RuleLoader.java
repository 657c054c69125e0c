package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.syntax.ExprParser;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Spelling;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** Loads the rules and exceptions that the user chose, and checks that they fit together. */
public final class RuleLoader {
  private final Choice choice;
  private final OpenShiftKnowledge knowledge;
  private final Problems problems;
  private final Vocabulary vocabulary;
  private final RuleFileReader files;

  /**
   * What the user asks for.
   *
   * @param rules names of built-in sets, files and folders; with no assertion, none means default
   */
  public record Choice(
      List<String> rules,
      List<String> assertions,
      List<String> exceptionFiles,
      List<String> withoutExceptions,
      boolean noExceptions) {
    public static final Choice DEFAULT = of(List.of());
    public static final Choice ALL_BUILT_IN = of(RuleFile.SETS);

    /** Whether it is the set {@code default}, unchanged. */
    public boolean isDefault() {
      return rules.isEmpty()
          && assertions.isEmpty()
          && exceptionFiles.isEmpty()
          && withoutExceptions.isEmpty()
          && !noExceptions;
    }

    public static Choice of(List<String> rules) {
      return new Choice(rules, List.of(), List.of(), List.of(), false);
    }
  }

  private RuleLoader(Choice choice, OpenShiftKnowledge knowledge, Problems problems) {
    this.choice = choice;
    this.knowledge = knowledge;
    this.problems = problems;
    this.vocabulary = new Vocabulary(knowledge);
    this.files = new RuleFileReader(vocabulary, problems);
  }

  /** Throws {@code BadInputException} with every mistake. */
  public static RuleSet load(Choice choice, OpenShiftKnowledge knowledge) {
    return choose(choice, knowledge).forOpenShift();
  }

  /** The same, but leaves open what depends on whether the inputs show OpenShift. */
  public static ChosenRules choose(Choice choice, OpenShiftKnowledge knowledge) {
    Problems problems = new Problems();
    RuleLoader loader = new RuleLoader(choice, knowledge, problems);
    loader.read();
    if (loader.files.rules.isEmpty() && problems.errors().isEmpty()) {
      loader.option("--rules").error(String.join(", ", choice.rules()) + " has no invariants");
    }
    RuleSet set = loader.verified();
    Problems onOpenShift = loader.mistakesOnOpenShift(set);
    if (!choice.rules().isEmpty() || !problems.errors().isEmpty()) {
      problems.errors().addAll(onOpenShift.errors());
    }
    problems.requireNone();
    return new ChosenRules(set, choice.rules().isEmpty(), onOpenShift);
  }

  /** The same for a command that judges nothing, whose files need have no rule. */
  public static RuleSet loadDeclarations(List<String> names, OpenShiftKnowledge knowledge) {
    Problems problems = new Problems();
    RuleSet set = loadLeniently(names, knowledge, problems);
    problems.requireNone();
    return set;
  }

  /** Loads files of rules or of exceptions, and adds their mistakes to {@code problems}. */
  public static RuleSet loadLeniently(
      List<String> names, OpenShiftKnowledge knowledge, Problems problems) {
    RuleLoader loader = new RuleLoader(Choice.of(names), knowledge, problems);
    loader.read();
    RuleSet set = loader.verified();
    problems.errors().addAll(loader.mistakesOnOpenShift(set).errors());
    problems.lintWarnings().addAll(loader.mistakesOnOpenShift(set).lintWarnings());
    return set;
  }

  /** A window or an exception may name any condition if some rule is for another kind. */
  private Problems mistakesOnOpenShift(RuleSet set) {
    Problems found = vocabulary.signals().mistakesUnlessOtherKinds();
    boolean none = found.errors().isEmpty() && found.lintWarnings().isEmpty();
    return none
            || set.chosenCases()
                .flatMap(one -> one.selector().kinds().stream())
                .anyMatch(kind -> kind.info().isOther())
        ? new Problems()
        : found;
  }

  private void read() {
    boolean noneChosen = choice.rules().isEmpty() && choice.assertions().isEmpty();
    for (String name : noneChosen ? List.of("default") : choice.rules()) {
      files.include(name, Path.of(""), option("--rules"));
    }
    files.addRulesForOtherKinds();
    for (int i = 0; i < choice.assertions().size(); i++) {
      String id = "assert-" + (i + 1);
      String text = choice.assertions().get(i);
      ProblemReporter reporter = option("--assert '" + text + "'");
      reporter
          .attempt(() -> new ExprParser(text, vocabulary, reporter).assertion())
          .ifPresent(assertion -> files.rules.add(OptionParser.rule(id, text, assertion)));
    }
    for (String name : choice.exceptionFiles()) {
      int before = files.rules.size();
      files.include(name, Path.of(""), option("--exceptions"));
      if (files.rules.size() > before) {
        option("--exceptions").error(name + " has invariants; give it to --rules");
      }
    }
  }

  private RuleSet verified() {
    requireDistinct(files.rules, Rule::id, Rule::source, "rule");
    requireDistinct(files.exceptions, Exemption::id, Exemption::source, "exception");
    requireRulesExist();
    List<String> ids = files.exceptions.stream().map(Exemption::id).toList();
    for (String id : choice.withoutExceptions()) {
      Glob dropped = Glob.of(id);
      files.exceptions.removeIf(exception -> dropped.matches(exception.id()));
      if (ids.stream().noneMatch(dropped::matches)) {
        option("--without-exception")
            .error("there is no exception '" + id + "'" + Spelling.hint(id, ids));
      }
    }
    return new RuleSet(
        List.copyOf(files.rules),
        choice.noExceptions() ? List.of() : List.copyOf(files.exceptions),
        List.copyOf(files.remarks),
        problems.warnings().stream().distinct().toList(),
        vocabulary.aliases(),
        vocabulary.signals().declarations());
  }

  /** One exception file may serve runs with different built-in sets, so it may name their rules. */
  private void requireRulesExist() {
    Set<String> ids = new TreeSet<>(files.rules.stream().map(Rule::id).toList());
    Predicate<Glob> unknown = glob -> ids.stream().noneMatch(glob::matches);
    if (files.exceptions.stream().flatMap(e -> e.rules().stream()).anyMatch(unknown)) {
      RuleFileReader builtIn = new RuleFileReader(new Vocabulary(knowledge), new Problems());
      RuleFile.SETS.forEach(name -> builtIn.read(RuleFile.set(name)));
      builtIn.rules.forEach(rule -> ids.add(rule.id()));
    }
    for (Exemption exception : files.exceptions) {
      ProblemReporter reporter = problems.at(exception.source());
      for (String id : exception.rules().stream().filter(unknown).map(Glob::text).toList()) {
        reporter.error("there is no rule '" + id + "'" + Spelling.hint(id, ids));
      }
    }
  }

  private <T> void requireDistinct(
      List<T> all, Function<T, String> id, Function<T, FileLocation> source, String what) {
    Map<String, FileLocation> first = new HashMap<>();
    for (T one : all) {
      FileLocation earlier = first.putIfAbsent(id.apply(one), source.apply(one));
      if (earlier != null && !id.apply(one).isEmpty()) {
        String message =
            "the " + what + " id '" + id.apply(one) + "' is already used at " + earlier;
        problems.at(source.apply(one)).error(message);
      }
    }
  }

  private ProblemReporter option(String name) {
    return problems.at(FileLocation.of(name));
  }
}
