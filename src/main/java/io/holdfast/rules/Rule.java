package io.holdfast.rules;

import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An invariant. A rule with no {@code cases} in its file has one here.
 *
 * @param basedOn where the rule comes from, in its author's words
 * @param suite if present, the rule judges each monitor run alone, in a JUnit suite of this name
 * @param exceptable false for an assertion, to which no exception applies
 */
public record Rule(
    String id,
    String title,
    String why,
    String basedOn,
    @Nullable String suite,
    List<Case> cases,
    boolean exceptable,
    FileLocation source) {
  /** The placeholders of a test name, each written in braces. */
  public static final List<String> PLACEHOLDERS =
      List.of("rule", "title", "subject", "kind", "namespace", "name", "component");

  public static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w*+)\\}");
  public static final String DEFAULT_TEST_NAME = "[{rule}] {subject}";

  /** The same rule for other kinds. */
  public Rule forKinds(List<KindPattern> kinds) {
    return new Rule(
        id,
        title,
        why,
        basedOn,
        suite,
        cases.stream().map(one -> one.withSelector(one.selector().withPatterns(kinds))).toList(),
        exceptable,
        source);
  }

  /**
   * One case, with all that it inherits filled in.
   *
   * @param onlyWhen where this is surely false, the case gives no result at all
   * @param scope its {@code while}
   * @param violationText what reports call a violation, or null to name its state
   * @param testName the template of its name in JUnit
   * @param required whether an unknown result keeps the check from passing
   */
  public record Case(
      Selector selector,
      Severity severity,
      @Nullable Expr onlyWhen,
      @Nullable Expr skipWhen,
      @Nullable Expr scope,
      Form form,
      @Nullable String violationText,
      String testName,
      boolean required) {

    public Case withSelector(Selector other) {
      return new Case(
          other, severity, onlyWhen, skipWhen, scope, form, violationText, testName, required);
    }

    public Stream<Expr> expressions() {
      return Stream.concat(
          form.expressions().stream(),
          Stream.of(scope, skipWhen, onlyWhen).filter(Objects::nonNull));
    }

    /**
     * Its first count, if it looks at its subjects only through counts. It then gives one result
     * for them all.
     */
    public Optional<Expr.Count> soleCount() {
      List<Expr> parts =
          Stream.concat(
                  form.expressions().stream(), Stream.of(scope, skipWhen).filter(Objects::nonNull))
              .flatMap(Expr::ownParts)
              .toList();
      return parts.stream().anyMatch(Case::isAboutOneSubject)
          ? Optional.empty()
          : parts.stream().flatMap(Expr::counts).findFirst();
    }

    private static boolean isAboutOneSubject(Expr part) {
      return (part instanceof Expr.OfSignal test && test.subject() == null)
          || (part instanceof Expr.InWindow window
              && List.of(Names.NEW, Names.POD_DISRUPTION, Names.STREAMED).contains(window.name()));
    }
  }
}
