package io.holdfast.read.adm;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code oc adm upgrade status}: the control plane, the pools and their nodes, and the
 * update's health.
 */
public final class UpgradeStatus {
  private static final Subject CVO = Subject.CLUSTER_VERSION;
  private static final Pattern SECTION =
      Pattern.compile("= (Control Plane|Worker Upgrade|Worker Pool|Update Health) =");
  private static final Pattern ASSESSMENT =
      Pattern.compile(
          "Assessment: (Progressing|Stalled|Completed|Pending|Degraded|Excluded)(?: - Slow)?");
  private static final Pattern TARGET =
      Pattern.compile(
          "Target Version: (\\d\\S*+)(?: \\(from (?:incomplete )?(\\d[^)]*+)\\)|( to"
              + " Multi-Architecture))?.*+");
  private static final Pattern DURATION = Pattern.compile("Duration: (\\S++).*+");
  private static final Pattern UPDATING = Pattern.compile("Updating: ([a-z0-9, -]++)");
  private static final Pattern UNHEALTHY_COUNT =
      Pattern.compile("(\\d{1,4}) (?:Unavailable|Available but degraded|Degraded)");
  private static final Pattern COMPLETED =
      Pattern.compile(
          "Update to (\\d\\S*+) successfully completed at (\\S++) \\(duration: ([^)]++)\\)");
  private static final Pattern OPERATOR_ROW =
      Pattern.compile("(" + ResourceNames.NAME + ") (-|now|\\d[\\dhms.]*+) (\\S++)(?: (.*+))?");
  private static final Pattern NOTHING_NEW =
      Pattern.compile(
          "Completion: \\d++%.*+|Updating Cluster Operators|Omitted additional \\d.*+|Pass along"
              + " --details.*+|Run with --details.*+");

  private final EvidenceBuilder builder;
  private final PrintedStates states;
  private final UpdatingPools pools;
  private final UpdateHealth health;
  private final List<Observation> completion = new ArrayList<>();
  private boolean begun;
  private boolean notUpdating;
  private boolean inOperators;
  private @Nullable String from;
  private int unhealthy;
  private int unhealthyLine;
  private int stalledLine;

  public UpgradeStatus(EvidenceBuilder builder) {
    this.builder = builder;
    this.states = new PrintedStates(builder);
    this.pools = new UpdatingPools(states);
    this.health = new UpdateHealth(states, pools);
  }

  public void blankLine() {
    inOperators = false;
    pools.endOfRow();
    health.endOfDescription();
  }

  /** Marks a place where lines are missing. */
  public void cut() {
    blankLine();
    health.cut();
  }

  public void endOfOutput() {
    cut();
    begun = false;
  }

  /** Takes a line that is not blank, and returns whether it is part of this output. */
  public boolean line(String raw, int number) {
    String text = StringUtils.normalizeSpace(raw);
    Matcher section = SECTION.matcher(text);
    if (text.startsWith("Unable to fetch alerts")) {
      return true;
    }
    if (section.matches()) {
      if (section.group(1).equals("Control Plane")) {
        restart();
      } else if (section.group(1).equals("Update Health")) {
        health.begin();
      }
      blankLine();
    } else if (text.equals("The cluster is not updating.")) {
      restart();
      notUpdating = true;
      states.set(CVO, Names.PROGRESSING, State.of(Names.FALSE), null, number);
      return true;
    } else if (!health.line(text, number)
        && !pools.line(text, number)
        && !controlPlane(text, number)
        && !operatorRow(text, raw.startsWith(" "), number)
        && !(begun && NOTHING_NEW.matcher(text).matches())
        && !pools.continueRow(text)) {
      return false;
    }
    begun = true;
    return true;
  }

  private void restart() {
    states.clear();
    pools.clear();
    health.clear();
    completion.clear();
    from = null;
    notUpdating = false;
    unhealthy = 0;
    stalledLine = 0;
  }

  private boolean controlPlane(String text, int line) {
    Matcher found = ASSESSMENT.matcher(text);
    if (found.matches()) {
      states.setIfUnknown(
          CVO,
          Names.PROGRESSING,
          State.of(found.group(1).equals("Completed") ? Names.FALSE : Names.TRUE),
          line);
      stalledLine = found.group(1).equals("Stalled") ? line : 0;
    } else if (found.usePattern(TARGET).matches()) {
      from = found.group(3) != null ? null : found.group(2);
      states.setFact(Facts.TO_VERSION, found.group(1), line);
      if (found.group(2) != null || found.group(3) != null) {
        states.setFact(Facts.FROM_VERSION, Objects.toString(from, found.group(1)), line);
        states.setIfUnknown(CVO, Names.PROGRESSING, State.of(Names.TRUE), line);
      }
    } else if (found.usePattern(COMPLETED).matches()) {
      completed(found, line);
    } else if (Strings.CS.startsWithAny(text, "Operator Health: ", "Operator Status: ")) {
      unhealthy =
          UNHEALTHY_COUNT
              .matcher(text)
              .results()
              .mapToInt(count -> Integer.parseInt(count.group(1)))
              .sum();
      unhealthyLine = line;
    } else if (begun && found.usePattern(DURATION).matches()) {
      Instant since = PrintedStates.ago(found.group(1));
      states
          .get(CVO, Names.PROGRESSING)
          .filter(value -> value.state().value().equals(Names.TRUE))
          .ifPresent(
              value -> states.set(CVO, Names.PROGRESSING, value.state(), since, value.line()));
    } else if (begun && found.usePattern(UPDATING).matches()) {
      Stream.of(StringUtils.split(found.group(1), ", "))
          .forEach(name -> updating(name, State.of(Names.TRUE), null, line));
    } else {
      return false;
    }
    return true;
  }

  private void completed(Matcher found, int line) {
    states.set(CVO, Names.PROGRESSING, State.of(Names.FALSE), null, line);
    states.setFact(Facts.TO_VERSION, found.group(1), line);
    Instant end = Timestamps.tryParse(found.group(2));
    Duration length = PrintedStates.length(found.group(3));
    if (end != null && length != null && Ticks.fits(end.minus(length))) {
      FileLocation source = builder.source(line);
      completion.add(
          new Change(
              CVO,
              Names.PROGRESSING,
              State.of(Names.TRUE),
              null,
              end.minus(length),
              end,
              Via.STREAM,
              source));
      completion.add(
          new Change(
              CVO,
              Names.PROGRESSING,
              State.of(Names.FALSE),
              Names.TRUE,
              end,
              null,
              Via.STREAM,
              source));
    }
  }

  private boolean operatorRow(String text, boolean indented, int line) {
    Matcher row = OPERATOR_ROW.matcher(text);
    if (text.equals("NAME SINCE REASON MESSAGE")) {
      inOperators = true;
    } else if (inOperators && row.matches()) {
      updating(
          row.group(1),
          new State(Names.TRUE, row.group(3).equals("-") ? "" : row.group(3), row.group(4)),
          PrintedStates.ago(row.group(2)),
          line);
    } else {
      inOperators &= indented;
    }
    return inOperators;
  }

  /** An operator keeps its old version until it is done. */
  private void updating(String name, State state, @Nullable Instant since, int line) {
    states.set(Subject.operator(name), Names.PROGRESSING, state, since, line);
    if (from != null) {
      states.set(Subject.operator(name), Names.VERSION, State.of(from), null, line);
    }
  }

  /**
   * {@code withOperators} is whether the paste has a table of the operators too, and {@code
   * restBelow} is as in {@link AdmUpgrade#finish}.
   */
  public void finish(boolean withOperators, IntFunction<Optional<Instant>> restBelow) {
    health.finish(builder);
    pools.finish();
    long named =
        states.subjects(Kind.CLUSTER_OPERATOR).stream()
            .filter(
                operator ->
                    Stream.of(Names.AVAILABLE, Names.DEGRADED)
                        .anyMatch(type -> states.get(operator, type).isPresent()))
            .count();
    if (named < unhealthy && !withOperators) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          unhealthyLine,
          "oc names "
              + named
              + " of the "
              + unhealthy
              + " operators that it counts as unhealthy; this shows all: oc get clusteroperators");
    } else if (stalledLine > 0 && named == 0) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          stalledLine,
          "oc calls the upgrade stalled, and names no operator; this shows more: oc get"
              + " clusterversion,clusteroperators -o yaml");
    }
    if (!withOperators && !notUpdating) {
      states.setDetail(
          CVO,
          DetailKeys.FRAGMENT,
          "oc adm upgrade status shows few of its conditions and of the operators'");
    }
    states.finish(restBelow);
    completion.forEach(builder::add);
  }
}
