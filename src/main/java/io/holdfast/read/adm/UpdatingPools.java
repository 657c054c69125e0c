package io.holdfast.read.adm;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The tables of pools and of nodes in {@code oc adm upgrade status}. */
final class UpdatingPools {
  private static final String CONTROL_PLANE = "master";
  private static final Pattern POOL =
      Pattern.compile(
          "("
              + ResourceNames.NAME
              + ") (?:Empty 0 Total|(Pending|Progressing|Completed|Degraded|Excluded)"
              + " (\\d{1,3})%(?: \\((\\d{1,6})/(\\d{1,6})\\))? (\\d.*+))");
  private static final Pattern NODE =
      Pattern.compile(
          "("
              + ResourceNames.NAME
              + ") (Outdated|Progressing|Completed|Degraded|Excluded|Unavailable)"
              + " (Pending|Draining|Updating|Rebooting|Updated|Paused)(?: \\S++(?: \\S++(?:"
              + " (.*+))?)?)?");
  private static final Pattern NODES_OF =
      Pattern.compile("Control Plane Nodes?(?:\\(s\\))?|Worker Pool(?: Nodes)?: (\\S++)");
  private static final Pattern HEADING =
      Pattern.compile(
          "WORKER POOL ASSESSMENT COMPLETION STATUS|NAME ASSESSMENT PHASE VERSION EST"
              + " MESSAGE|Worker Pool Nodes?(?:\\(s\\))?|Worker Status: \\d.*+");

  private final PrintedStates states;

  /** The phase of each node of the control plane, whose pool has no row. */
  private final Map<Subject, String> controlPlane = new LinkedHashMap<>();

  /** The pool whose nodes are being listed; empty if its heading is missing. */
  private String pool = "";

  /** The node whose error may go on in the next line. */
  private @Nullable Subject failing;

  UpdatingPools(PrintedStates states) {
    this.states = states;
  }

  void clear() {
    controlPlane.clear();
    pool = "";
  }

  void endOfRow() {
    failing = null;
  }

  boolean line(String text, int line) {
    Matcher found = NODE.matcher(text);
    if (found.matches()) {
      node(found, line);
    } else if (found.usePattern(POOL).matches()) {
      poolRow(found, line);
    } else if (found.usePattern(NODES_OF).matches()) {
      pool = Objects.toString(found.group(1), CONTROL_PLANE);
    } else if (text.startsWith("All control plane nodes successfully updated")) {
      setPool(CONTROL_PLANE, "Completed", line);
    } else if (!pool.isEmpty()
        && !pool.equals(CONTROL_PLANE)
        && text.startsWith("Assessment: ")) { // Before 4.17, each pool had a section of its own.
      setPool(pool, text.substring("Assessment: ".length()), line);
    } else {
      return HEADING.matcher(text).matches();
    }
    return true;
  }

  boolean continueRow(String text) {
    if (failing != null) {
      setError(failing, states.detail(failing, DetailKeys.REASON) + "\n" + text);
    }
    return failing != null;
  }

  private void poolRow(Matcher row, int line) {
    String assessment = Objects.toString(row.group(2), "Completed");
    String counts = Objects.toString(row.group(6), "0 Total");
    Subject subject = setPool(row.group(1), assessment, line);
    states.setDetail(
        subject, DetailKeys.MACHINES, Objects.toString(row.group(5), count(counts, "Total")));
    states.setDetail(subject, DetailKeys.DEGRADED_MACHINES, count(counts, "Degraded"));
    states.setDetail(subject, DetailKeys.UPDATED_MACHINES, Objects.toString(row.group(4), ""));
    if (!count(counts, "Degraded").matches("0?")) {
      states.set(subject, Names.DEGRADED, State.of(Names.TRUE), null, line);
    }
  }

  private static String count(String counts, String word) {
    return Pattern.compile("(\\d{1,6}) " + word)
        .matcher(counts)
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("");
  }

  private Subject setPool(String name, String assessment, int line) {
    Subject subject = Subject.of(Kind.MACHINE_CONFIG_POOL, name);
    boolean degraded = assessment.equals(Names.DEGRADED);
    states.set(subject, Names.DEGRADED, State.of(degraded ? Names.TRUE : Names.FALSE), null, line);
    states.set(
        subject,
        "Updating",
        State.of(degraded || assessment.equals(Names.PROGRESSING) ? Names.TRUE : Names.FALSE),
        null,
        line);
    states.setDetail(subject, DetailKeys.PAUSED, assessment.equals("Excluded") ? "true" : "");
    return subject;
  }

  private void node(Matcher row, int line) {
    Subject node = Subject.of(Kind.NODE, row.group(1));
    String phase = row.group(3);
    String message = Objects.toString(row.group(4), "").replace("<node>", node.name());
    String step =
        switch (phase) {
          case "Draining" -> NodeStep.DRAIN;
          case "Updating", "Rebooting" -> NodeStep.UPDATING;
          default -> Names.NONE;
        };
    states.set(node, Names.UPDATE, State.of(step), null, line);
    states.setDetail(node, DetailKeys.ROLES, pool);
    failing = row.group(2).equals(Names.DEGRADED) ? node : null;
    if (failing != null) {
      setDegraded(node, message, line);
    } else if (Strings.CI.endsWith(message, "not ready")) {
      setNotReady(node, State.of(Names.FALSE), null, line);
    }
    if (pool.equals(CONTROL_PLANE)) {
      controlPlane.put(node, phase);
    }
  }

  void setDegraded(Subject node, String error, int line) {
    states.setIfUnknown(node, Names.UPDATE, State.of(NodeStep.UPDATING), line);
    states.setDetail(node, DetailKeys.STATE, Names.DEGRADED);
    setError(node, error);
  }

  private void setError(Subject node, String error) {
    states.setDetail(node, DetailKeys.REASON, error);
  }

  void setNotReady(Subject node, State state, @Nullable Instant since, int line) {
    states.set(node, Names.READY, state, since, line);
    states.setDetail(node, DetailKeys.FRAGMENT, "oc shows it as not ready, and not why");
  }

  /** Gives the control plane its pool, and each degraded pool the message that its object has. */
  void finish() {
    Map<String, List<Subject>> degraded =
        states.subjects(Kind.NODE).stream()
            .filter(node -> !states.detail(node, DetailKeys.STATE).isEmpty())
            .collect(
                Collectors.groupingBy(
                    node -> states.detail(node, DetailKeys.ROLES),
                    TreeMap::new,
                    Collectors.toList()));
    if (!controlPlane.isEmpty()) {
      addControlPlane(degraded.containsKey(CONTROL_PLANE));
    }
    degraded.forEach(
        (name, nodes) -> {
          if (name.isEmpty()) {
            nodes.forEach(
                node ->
                    states.setDetail(
                        node,
                        DetailKeys.FRAGMENT,
                        "oc shows it as degraded, and its pool is not shown"));
          } else {
            String message =
                nodes.stream()
                    .map(
                        node ->
                            "Node "
                                + node.name()
                                + " is reporting: \""
                                + states.detail(node, DetailKeys.REASON)
                                + "\"")
                    .collect(Collectors.joining(", "));
            states.set(
                Subject.of(Kind.MACHINE_CONFIG_POOL, name),
                Names.DEGRADED,
                new State(Names.TRUE, null, message),
                null,
                lineOf(nodes.get(0)));
          }
        });
  }

  private void addControlPlane(boolean degraded) {
    int updated = Collections.frequency(controlPlane.values(), "Updated");
    boolean pending =
        Collections.frequency(controlPlane.values(), "Pending") == controlPlane.size();
    String assessment =
        degraded
            ? Names.DEGRADED
            : controlPlane.containsValue("Paused")
                ? "Excluded"
                : pending || updated == controlPlane.size() ? "Pending" : Names.PROGRESSING;
    Subject subject =
        setPool(CONTROL_PLANE, assessment, lineOf(controlPlane.keySet().iterator().next()));
    states.setDetail(subject, DetailKeys.MACHINES, String.valueOf(controlPlane.size()));
    states.setDetail(subject, DetailKeys.UPDATED_MACHINES, String.valueOf(updated));
  }

  private int lineOf(Subject node) {
    return states.get(node, Names.UPDATE).map(SignalValue::line).orElse(0);
  }
}
