package io.holdfast.rules;

import io.holdfast.timeline.Warning;
import java.util.List;

/** The rules and exceptions in force, with what is doubtful in them but not wrong. */
public record RuleSet(
    List<Rule> rules, List<Exemption> exceptions, List<Remark> remarks, List<Warning> warnings) {
  /** Something that a rule file wants said of each recording in which {@code when} may be true. */
  public record Remark(Expr when, String text) {}
}
