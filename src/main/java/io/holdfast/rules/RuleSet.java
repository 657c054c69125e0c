package io.holdfast.rules;

import io.holdfast.evidence.Warning;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Map;

/** The rules and exceptions in force, with the warnings that loading them gave. */
public record RuleSet(
    List<Rule> rules,
    List<Exemption> exceptions,
    List<Remark> remarks,
    List<Warning> warnings,
    Map<String, Subject> aliases) {
  public RuleSet(List<Rule> rules, List<Exemption> exceptions) {
    this(rules, exceptions, List.of(), List.of(), Map.of());
  }

  /** A text to print for each recording in which {@code when} is possibly, or surely, true. */
  public record Remark(Expr when, String text, boolean surely) {}
}
