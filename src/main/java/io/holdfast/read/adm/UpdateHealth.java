package io.holdfast.read.adm;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The section "Update Health" of {@code oc adm upgrade status}, as a table or with {@code
 * --details}.
 */
final class UpdateHealth {
  private static final Pattern ROW =
      Pattern.compile(
          "(-|now|\\d[\\dhms.]*+) (Info|Warning|Error|Critical) (?:None|Unknown|API"
              + " Availability|Cluster Capacity|Application Availability|Application Outage|Data"
              + " Loss|Update Speed|Update Stalled) (.++)");
  private static final Pattern FIELD =
      Pattern.compile(
          "(Since|Level|Impact|Reference|Resources|Description|[a-z][\\w.]*+):(?: (.*+))?");
  private static final Pattern OPERATOR =
      Pattern.compile(
          "Cluster Operator ("
              + ResourceNames.NAME
              + ") is (degraded|unavailable)(?: \\(([^)]*+)\\)?)?");
  private static final Pattern CVO =
      Pattern.compile(
          "Cluster Version version is failing to proceed with the update(?: \\(([^)]*+)\\)?)?");
  private static final Pattern NODE =
      Pattern.compile("Node (" + ResourceNames.NAME + ") is (degraded|not ready|unavailable)");
  private static final Pattern PAUSED =
      Pattern.compile("Outdated nodes in a paused pool '(" + ResourceNames.NAME + ")'.*+");

  /** The CVO sets Failing=Unknown with this reason, and oc words that as it words True. */
  private static final String SLOW = "SlowClusterOperator";

  /** One entry of the section. */
  private static final class Insight {
    final String summary;
    final int line;
    String since = "";
    String level = "";
    final StringBuilder description = new StringBuilder();

    Insight(String summary, int line) {
      this.summary = summary;
      this.line = line;
    }
  }

  private final PrintedStates states;
  private final UpdatingPools pools;
  private final List<Insight> insights = new ArrayList<>();

  /** The entry whose fields follow. */
  private @Nullable Insight open;

  private boolean inSection;

  /** The line that shows that every entry is there; 0 if none does. */
  private int completeAt;

  UpdateHealth(PrintedStates states, UpdatingPools pools) {
    this.states = states;
    this.pools = pools;
  }

  void clear() {
    insights.clear();
    completeAt = 0;
    inSection = false;
  }

  void begin() {
    inSection = true;
  }

  void endOfDescription() {
    open = null;
  }

  void cut() {
    inSection = false;
  }

  boolean line(String text, int line) {
    Matcher found = ROW.matcher(text);
    if (found.matches()) {
      Insight row = add(found.group(3), line);
      row.since = found.group(1);
      row.level = found.group(2);
    } else if (text.startsWith("Message: ")
        && (inSection || isKnown(text.substring("Message: ".length())))) {
      open = add(text.substring("Message: ".length()), line);
    } else if (open != null && text.startsWith(", ")) {
      open.description.append(
          open.description.length() < Lines.LONGEST ? "\n" + text.substring(2) : "");
    } else if (open != null && found.usePattern(FIELD).matches()) {
      String value = Objects.toString(found.group(2), "");
      switch (found.group(1)) {
        case "Since" -> open.since = value;
        case "Level" -> open.level = value;
        case "Description" -> open.description.append(value);
        default -> {}
      }
    } else if (text.startsWith("Run with --details=health")) {
      completeAt = inSection ? line : 0;
    } else {
      return text.equals("SINCE LEVEL IMPACT MESSAGE");
    }
    return true;
  }

  private Insight add(String summary, int line) {
    Insight insight = new Insight(summary, line);
    insights.add(insight);
    // oc prints this only if it has nothing else to say.
    completeAt = summary.matches("Up(?:date|grade) is proceeding well") ? line : completeAt;
    return insight;
  }

  private static boolean isKnown(String summary) {
    return Stream.of(OPERATOR, CVO, NODE, PAUSED)
        .anyMatch(shape -> shape.matcher(summary).matches());
  }

  void finish(EvidenceBuilder builder) {
    for (Insight insight : insights) {
      if (isKnown(insight.summary)) {
        apply(insight);
      } else if (!insight.summary.startsWith("Alert is firing")
          && !List.of("Info", "Warning").contains(insight.level)) {
        builder.notUnderstood(
            Unused.Reason.NOT_JUDGED,
            insight.line,
            "oc reports an error that no rule can judge: " + State.truncate(insight.summary));
      }
    }
    if (completeAt > 0) {
      states.setIfUnknown(
          Subject.CLUSTER_VERSION, Names.FAILING, State.of(Names.FALSE), completeAt);
    }
  }

  private void apply(Insight insight) {
    String message = insight.description.toString();
    Instant since = PrintedStates.ago(insight.since);
    int line = insight.line;
    Matcher found = OPERATOR.matcher(insight.summary);
    if (found.matches()) {
      boolean degraded = found.group(2).equals("degraded");
      states.set(
          Subject.operator(found.group(1)),
          degraded ? Names.DEGRADED : Names.AVAILABLE,
          new State(degraded ? Names.TRUE : Names.FALSE, found.group(3), message),
          since,
          line);
    } else if (found.usePattern(CVO).matches()) {
      states.set(
          Subject.CLUSTER_VERSION,
          Names.FAILING,
          new State(
              SLOW.equals(found.group(1)) ? Names.UNKNOWN : Names.TRUE, found.group(1), message),
          since,
          line);
    } else if (found.usePattern(PAUSED).matches()) {
      states.setDetail(
          Subject.of(Kind.MACHINE_CONFIG_POOL, found.group(1)), DetailKeys.PAUSED, "true");
    } else if (found.usePattern(NODE).matches()) {
      Subject node = Subject.of(Kind.NODE, found.group(1));
      if (found.group(2).equals("degraded")) {
        pools.setDegraded(node, message, line);
      } else if (found.group(2).equals("not ready") || states.get(node, Names.READY).isPresent()) {
        pools.setNotReady(node, new State(Names.FALSE, null, message), since, line);
      }
    }
  }
}
