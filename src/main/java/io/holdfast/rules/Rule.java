package io.holdfast.rules;

import io.holdfast.timeline.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An invariant. A rule with no {@code cases} in its file has one here.
 *
 * @param testName the template of its name in JUnit
 * @param exceptable false for an assertion, to which no exception applies
 */
public record Rule(
    String id,
    String title,
    String why,
    String testName,
    List<Case> cases,
    boolean exceptable,
    Source source) {
  /** The placeholders of a test name, each written in braces. */
  public static final List<String> PLACEHOLDERS =
      List.of("rule", "title", "subject", "kind", "namespace", "name", "component");

  static final String DEFAULT_TEST_NAME = "[{rule}] {subject}";

  /**
   * One case, with all that it inherits filled in.
   *
   * @param scope its {@code while}
   * @param finding what reports call a violation, or null to name its state
   */
  public record Case(
      Selector selector,
      Severity severity,
      @Nullable Expr skipWhen,
      @Nullable Expr scope,
      Form form,
      @Nullable String finding) {}
}
