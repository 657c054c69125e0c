package io.holdfast.rules.lint;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.KindDeclaration;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Selector;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.testing.TestFile;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds errors and likely mistakes in rule files, exception files and rule tests. */
public final class Linter {
  private final OpenShiftKnowledge knowledge;
  private final Problems problems = new Problems();
  private final List<Warning> notes = new ArrayList<>();
  private List<KindDeclaration> declarations = List.of();

  /**
   * Each list is in the order of the locations. A note explains something that need not be a
   * mistake.
   */
  public record LintResult(List<Warning> errors, List<Warning> warnings, List<Warning> notes) {}

  private Linter(OpenShiftKnowledge knowledge) {
    this.knowledge = knowledge;
  }

  /** Warnings about a built-in set are returned only if it is named, and not just included. */
  public static LintResult lint(List<String> names, OpenShiftKnowledge knowledge) {
    Linter linter = new Linter(knowledge);
    List<String> ruleFiles = names.stream().filter(name -> !RuleFile.isTest(name)).toList();
    for (String name : names.stream().filter(RuleFile::isTest).toList()) {
      TestFile.read(new RuleFile(Path.of(name), false), knowledge, linter.problems);
    }
    if (!ruleFiles.isEmpty()) {
      RuleSet set = RuleLoader.loadLeniently(ruleFiles, knowledge, linter.problems);
      linter.declarations = set.kinds();
      set.rules().forEach(linter::rule);
      List<Rule> known = new ArrayList<>(set.rules());
      known.addAll(RuleLoader.load(RuleLoader.Choice.ALL_BUILT_IN, knowledge).rules());
      set.exceptions().forEach(exception -> linter.exception(exception, known));
    }
    boolean builtInNamed = names.stream().anyMatch(name -> RuleFile.isSet(name, Path.of("")));
    List<Warning> warnings = new ArrayList<>(linter.problems.warnings());
    warnings.addAll(linter.problems.lintWarnings());
    if (!builtInNamed) {
      warnings.removeIf(one -> RuleFile.isPacked(requireNonNull(one.source()).path()));
    }
    return new LintResult(sorted(linter.problems.errors()), sorted(warnings), sorted(linter.notes));
  }

  private void rule(Rule rule) {
    ProblemReporter reporter = problems.at(rule.source());
    for (Rule.Case one : rule.cases()) {
      String which = (rule.cases().size() > 1 ? "a case of " : "") + "the rule '" + rule.id() + "'";
      whyItCannotFire(one)
          .map(why -> which + " can never fire: " + why)
          .ifPresent(message -> reporter.lintWarning(Warning.Code.NEVER_FIRES, message));
      if (!RuleFile.isPacked(rule.source().path())) {
        wholeEpisodeNote(one)
            .ifPresent(
                note -> notes.add(new Warning(Warning.Code.RULES, which + note, rule.source())));
      }
      if (one.selector().kinds().equals(List.of(Kind.CLUSTER_OPERATOR))) {
        operators(one.selector().names().stream(), reporter);
        operators(one.selector().except().stream(), reporter);
      }
      Stream<Subject> named = one.expressions().flatMap(Expr::namedSubjects);
      operators(named.map(subject -> Glob.of(subject.id())), reporter);
    }
  }

  /** People expect {@code longerThan} to measure only the time in which {@code while} is true. */
  private static Optional<String> wholeEpisodeNote(Rule.Case one) {
    Expr scope = one.scope();
    if (scope == null
        || RuleText.keys(one).stream().noneMatch(key -> key.getKey().equals("longerThan"))
        || scope.ownParts().noneMatch(Linter::changesOverTime)) {
      return Optional.empty();
    }
    List<Expr> forbidden = conjuncts(one.form().expr());
    List<String> said = forbidden.stream().map(RuleText::of).toList();
    List<Expr> missing =
        conjuncts(scope).stream().filter(part -> !said.contains(RuleText.of(part))).toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            " measures the whole episode with 'longerThan', also outside its 'while'. To measure only the part in scope, write 'never: %s'; to add up those parts, use 'totalLongerThan'"
                .formatted(
                    RuleText.of(
                        new Expr.And(
                            Stream.concat(forbidden.stream(), missing.stream()).toList()))));
  }

  private static boolean changesOverTime(Expr part) {
    return part instanceof Expr.OfSignal
        || part instanceof Expr.InWindow
        || part instanceof Expr.Count;
  }

  private static List<Expr> conjuncts(Expr expr) {
    return expr instanceof Expr.And and ? and.parts() : List.of(expr);
  }

  private Optional<String> whyItCannotFire(Rule.Case one) {
    Selector selector = one.selector();
    List<Kind> kinds = selector.kinds();
    if (kinds.isEmpty() || selector.patterns().stream().anyMatch(KindPattern::isWildcard)) {
      return Optional.empty();
    }
    if (selector.except().stream().anyMatch(glob -> glob.text().equals("*"))
        || (!selector.names().isEmpty()
            && selector.names().stream().allMatch(name -> name.pattern() == null)
            && selector.namespaces().isEmpty()
            && selector.named().noneMatch(selector::matches))) {
      return Optional.of("'for' leaves no subject");
    }
    Expr violated = one.form().violatedWhen();
    Expr notSkipped = one.skipWhen() == null ? null : new Expr.Not(one.skipWhen());
    List<Expr> needed =
        Stream.of(one.scope(), one.onlyWhen(), notSkipped, violated)
            .filter(Objects::nonNull)
            .toList();
    if (kinds.stream()
        .anyMatch(kind -> Satisfier.canHold(new Expr.And(needed), kind, declarations))) {
      return Optional.empty();
    }
    Optional<String> lacking =
        one.expressions().flatMap(expr -> lackedSignals(expr, kinds)).findFirst();
    if (lacking.isPresent()) {
      return lacking;
    }
    return Optional.of(
        Satisfier.canHold(violated, kinds.get(0), declarations)
            ? "its 'while' or 'skipWhen' rules out what it looks for"
            : "what it looks for contradicts itself");
  }

  private Stream<String> lackedSignals(Expr expr, List<Kind> kinds) {
    if (expr instanceof Expr.OfSignal test
        && test.subject() == null
        && kinds.stream()
            .noneMatch(
                kind ->
                    SignalDefinition.of(test.signal()).appliesTo(kind)
                        || KindDeclaration.isField(kind, test.signal(), declarations))) {
      return Stream.of("a " + kinds.get(0).apiName() + " has no '" + test.signal() + "'");
    }
    List<Kind> inner =
        expr instanceof Expr.Count count && count.group() != null
            ? count.group().selector().kinds()
            : kinds;
    return inner.isEmpty()
        ? Stream.empty()
        : expr.children().stream().flatMap(part -> lackedSignals(part, inner));
  }

  private void exception(Exemption exception, List<Rule> rules) {
    ProblemReporter reporter = problems.at(exception.source());
    if (exception.ticket() == null || exception.ticket().isBlank()) {
      reporter.lintWarning(
          Warning.Code.NO_TICKET, "the exception '" + exception.id() + "' has no ticket");
    }
    if (rules.stream()
        .filter(rule -> Glob.anyMatches(exception.rules(), rule.id()))
        .flatMap(rule -> rule.cases().stream())
        .allMatch(
            one ->
                one.soleCount().isEmpty()
                    && one.selector().kinds().equals(List.of(Kind.CLUSTER_OPERATOR)))) {
      operators(exception.subjects().stream(), reporter);
    }
  }

  /** Warns of unknown operators, except for likely typos, of which the loader has warned. */
  private void operators(Stream<Glob> names, ProblemReporter reporter) {
    for (Glob name : names.filter(glob -> glob.pattern() == null).toList()) {
      Subject subject = Subject.parse(name.text()).orElse(Subject.operator(name.text()));
      if (subject.isOperator()
          && knowledge.operator(subject).isEmpty()
          && Spelling.nearMiss(subject.name(), knowledge.operators().keySet()).isEmpty()) {
        reporter.lintWarning(
            Warning.Code.UNKNOWN_OPERATOR,
            "'%s' is no operator of the release, so silence is not taken for its health"
                .formatted(subject.name()));
      }
    }
  }

  private static List<Warning> sorted(List<Warning> found) {
    return found.stream().distinct().sorted(Problems.BY_LOCATION).toList();
  }
}
