package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.forms.Never;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Parses the options that are written in the rule language: {@code --assert} and {@code --fact}.
 */
public final class OptionParser {
  private OptionParser() {}

  /**
   * Checks facts, and spells them as rules do. Throws {@code BadInputException} with every mistake.
   */
  public static Map<String, String> facts(Map<String, String> given, OpenShiftKnowledge knowledge) {
    Vocabulary vocabulary = new Vocabulary(knowledge);
    ProblemReporter reporter = new Problems().at(FileLocation.of("--fact"));
    Map<String, String> facts = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (key.equals(Facts.DATE) && !isDate(value)) {
            reporter.error("date=" + value + " is not a date; write it as in 2026-06-01");
          } else if (key.equals(Facts.RELEASE) && Versions.compare(value, value).isEmpty()) {
            reporter.error("release=" + value + " is not a release; write it as in 4.22");
          }
          facts.put(key, vocabulary.givenFact(key, value, reporter));
        });
    reporter.problems().requireNone();
    return facts;
  }

  private static boolean isDate(String text) {
    try {
      LocalDate.parse(StringUtils.left(text, "yyyy-mm-dd".length()));
      return true;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /**
   * {@code A while B} is {@code always: A} in the scope B, for each operator that B does not name.
   */
  static Rule rule(String id, String text, List<Expr> assertion) {
    Expr always = assertion.get(0);
    Expr scope = assertion.size() > 1 ? assertion.get(1) : null;
    Subject named = always.namedSubjects().findFirst().orElse(null);
    Stream<Expr.OfSignal> tests = assertion.stream().flatMap(Expr::signalTests);
    // A count is of every operator, as it is in a rule file.
    List<Glob> except =
        scope == null
                || assertion.stream().flatMap(Expr::counts).anyMatch(count -> count.group() == null)
            ? List.of()
            : scope.namedSubjects().map(s -> Glob.of(s.id())).toList();
    // An assertion that names all its subjects has one answer, and not one for each operator.
    Selector selector =
        named == null || tests.anyMatch(test -> test.subject() == null)
            ? Selector.of(Kind.CLUSTER_OPERATOR, List.of(), except)
            : Selector.of(named.kind(), List.of(Glob.of(named.id())), List.of());
    Form form = new Never(new Expr.Not(always), null, false);
    Rule.Case only =
        new Rule.Case(
            selector, Severity.ERROR, null, null, scope, form, null, Rule.DEFAULT_TEST_NAME, false);
    return new Rule(id, text, "", "", null, List.of(only), false, FileLocation.of("--assert"));
  }
}
