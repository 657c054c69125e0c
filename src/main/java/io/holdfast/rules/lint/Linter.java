package io.holdfast.rules.lint;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Signals;
import io.holdfast.rules.load.ProblemReporter;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.testing.TestFile;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what is wrong in rule files, exception files and rule tests, and what is likely to be. */
public final class Linter {
  private final OpenShiftKnowledge knowledge;
  private final ProblemReporter.Problems problems = new ProblemReporter.Problems();

  /** Both lists are in the order of their places. */
  public record LintResult(List<Warning> errors, List<Warning> warnings) {}

  private Linter(OpenShiftKnowledge knowledge) {
    this.knowledge = knowledge;
  }

  /** A built-in set is looked at only if it is named, and not for being included. */
  public static LintResult lint(List<String> names, OpenShiftKnowledge knowledge) {
    Linter linter = new Linter(knowledge);
    List<String> ofRules = names.stream().filter(name -> !RuleFile.isTest(name)).toList();
    names.stream()
        .filter(RuleFile::isTest)
        .forEach(
            name -> TestFile.read(new RuleFile(Path.of(name), false), knowledge, linter.problems));
    if (!ofRules.isEmpty()) {
      RuleSet set = RuleLoader.loadLeniently(ofRules, knowledge, linter.problems);
      set.rules().forEach(linter::rule);
      List<Rule> known =
          Stream.concat(
                  set.rules().stream(),
                  RuleLoader.load(RuleLoader.Choice.ALL_BUILT_IN, knowledge).rules().stream())
              .toList();
      set.exceptions().forEach(exception -> linter.exception(exception, known));
    }
    boolean ofBuiltIn =
        names.stream()
            .anyMatch(name -> RuleFile.SETS.contains(name) || name.contains(RuleFile.PACKED));
    return new LintResult(
        sorted(linter.problems.errors().stream()),
        sorted(
            Stream.concat(linter.problems.warnings().stream(), linter.problems.doubts().stream())
                .filter(
                    warning ->
                        ofBuiltIn
                            || !requireNonNull(warning.source())
                                .path()
                                .startsWith(RuleFile.PACKED + "/"))));
  }

  private void rule(Rule rule) {
    ProblemReporter place = new ProblemReporter(rule.source(), problems);
    for (Rule.Case one : rule.cases()) {
      String which = (rule.cases().size() > 1 ? "a case of " : "") + "the rule '" + rule.id() + "'";
      whyItCannotFire(one)
          .ifPresent(
              why -> place.doubt(Warning.Code.NEVER_FIRES, which + " can never fire: " + why));
      if (one.selector().kinds().equals(List.of(Kind.CLUSTER_OPERATOR))) {
        operators(
            Stream.concat(one.selector().names().stream(), one.selector().except().stream()),
            place);
      }
      operators(
          one.expressions()
              .flatMap(Expr::signalTests)
              .flatMap(test -> Stream.ofNullable(test.subject()))
              .map(subject -> Glob.of(subject.id())),
          place);
    }
  }

  private Optional<String> whyItCannotFire(Rule.Case one) {
    Selector selector = one.selector();
    if (selector.kinds().isEmpty()) {
      return Optional.empty();
    }
    if (selector.except().stream().anyMatch(glob -> glob.text().equals("*"))
        || (!selector.names().isEmpty()
            && selector.names().stream().allMatch(name -> name.pattern() == null)
            && selector.namespaces().isEmpty()
            && selector.named().noneMatch(selector::matches))) {
      return Optional.of("'for' leaves no subject");
    }
    List<Expr> scope =
        Stream.of(
                one.scope(),
                one.onlyWhen(),
                one.skipWhen() == null ? null : new Expr.Not(one.skipWhen()))
            .filter(Objects::nonNull)
            .toList();
    Expr broken =
        one.form() instanceof Form.Eventually ? new Expr.Not(one.form().expr()) : one.form().expr();
    if (selector.kinds().stream()
        .anyMatch(
            kind ->
                Satisfier.canHold(
                    new Expr.And(Stream.concat(scope.stream(), Stream.of(broken)).toList()),
                    kind))) {
      return Optional.empty();
    }
    return one.expressions()
        .flatMap(Expr::signalTests)
        .filter(
            test ->
                test.subject() == null
                    && selector.kinds().stream()
                        .noneMatch(kind -> Signals.isOf(test.signal(), kind)))
        .map(test -> "a " + selector.kinds().get(0).apiName() + " has no '" + test.signal() + "'")
        .findFirst()
        .or(
            () ->
                Optional.of(
                    Satisfier.canHold(broken, selector.kinds().get(0))
                        ? "its 'while' or 'skipWhen' rules out what it looks for"
                        : "what it looks for contradicts itself"));
  }

  private void exception(Exemption exception, List<Rule> rules) {
    ProblemReporter place = new ProblemReporter(exception.source(), problems);
    if (exception.ticket() == null || exception.ticket().isBlank()) {
      place.doubt(Warning.Code.NO_TICKET, "the exception '" + exception.id() + "' has no ticket");
    }
    if (rules.stream()
        .filter(rule -> Glob.anyMatches(exception.rules(), rule.id()))
        .flatMap(rule -> rule.cases().stream())
        .allMatch(one -> one.selector().kinds().equals(List.of(Kind.CLUSTER_OPERATOR)))) {
      operators(exception.subjects().stream(), place);
    }
  }

  /** A near miss has had its warning, with a suggestion. */
  private void operators(Stream<Glob> names, ProblemReporter place) {
    names
        .filter(name -> name.pattern() == null)
        .map(name -> Subject.parse(name.text()).orElse(Subject.operator(name.text())))
        .filter(
            subject ->
                subject.isOperator()
                    && knowledge.operator(subject).isEmpty()
                    && Spelling.nearMiss(subject.name(), knowledge.operators().keySet()).isEmpty())
        .forEach(
            subject ->
                place.doubt(
                    Warning.Code.UNKNOWN_OPERATOR,
                    "'"
                        + subject.name()
                        + "' is no operator of the release, so silence is not taken for its"
                        + " health"));
  }

  private static List<Warning> sorted(Stream<Warning> found) {
    return found.distinct().sorted(ProblemReporter.Problems.BY_PLACE).toList();
  }
}
