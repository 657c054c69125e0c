package io.holdfast.diagnosis;

import java.util.List;

/**
 * A known cause in words, filled in for one fault. A text that the cause lacks is empty.
 *
 * @param says what follows the subject's name in a summary, such as "cannot be drained"
 * @param detail what follows that, after a colon
 * @param look commands that show more, and change nothing
 * @param follows the operators, the other known causes or "node", of whose faults this is probably
 *     a consequence
 */
public record Diagnosis(
    String id,
    String says,
    String detail,
    String means,
    List<String> look,
    String fix,
    String runbook,
    List<String> follows) {
  /** For a fault that no known cause matches. */
  public static final Diagnosis NONE = new Diagnosis("", "", "", "", List.of(), "", "", List.of());

  /** The same, for a cluster that is not OpenShift. */
  public Diagnosis withKubectl() {
    return new Diagnosis(
        id,
        says,
        detail,
        means,
        look.stream().map(command -> command.replaceFirst("^oc (?!adm)", "kubectl ")).toList(),
        fix,
        runbook,
        follows);
  }

  /** In {@code follows}: any node that is not ready. */
  public static final String ANY_NODE = "node";
}
