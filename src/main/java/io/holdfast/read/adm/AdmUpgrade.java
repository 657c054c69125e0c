package io.holdfast.read.adm;

import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.recording.Facts;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads ClusterVersion's conditions from {@code oc adm upgrade} and {@code oc adm upgrade
 * recommend}.
 */
public final class AdmUpgrade {
  private static final Subject CVO = Subject.CLUSTER_VERSION;
  private static final String UPGRADEABLE = "Upgradeable";

  /** Begins the type of each condition that {@code recommend} makes of the alerts. */
  private static final String RECOMMENDED = "recommended/";

  private static final Pattern HEADING =
      Pattern.compile(
          "(Failing|ReleaseAccepted|Upgradeable|recommended/\\w++)(?:/\\S+?)?=(True|False|Unknown):?");
  private static final Pattern NO_UPDATES =
      Pattern.compile("warning: Cannot (?:display|refresh) available updates:");

  /** Why oc refuses to start an upgrade. Only the first cause has the prefix. */
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?:error: |warning: \\S++ is bypassing: )?(?:(?:the cluster is )?(already upgrading)|the"
              + " cluster is experiencing an (?:error reconciling \\S+|upgrade-blocking"
              + " error))[.:]");

  private static final Pattern IN_PROGRESS =
      Pattern.compile(
          "(?:info: )?An (?:upgrade|update) is in progress(?: for (\\w++):|\\.) ?(?: ?You may wish"
              + " to .*+|(.*+))");
  private static final Pattern AT_REST =
      Pattern.compile(
          "(?:Cluster version is (\\d\\S*+)|Error while reconciling (\\d[^\\s:]*+): .*+)");
  private static final Pattern NO_CONCERN =
      Pattern.compile("The following conditions found no cause for concern[^:]*+: (.*+)");
  private static final Pattern CONCERN = Pattern.compile("recommended/\\w++");
  private static final Pattern OPERATOR_ALERT =
      Pattern.compile(
          "alert ClusterOperator(Down|Degraded) firing.*? The ("
              + ResourceNames.NAME
              + ") operator (?:may be down or disabled|is degraded)(?: because (\\w*+))?");

  /** What is printed after all the conditions. */
  private static final Pattern UPDATES =
      Pattern.compile(
          "Upstream(?: update service)?(?: is unset, |: ).*+|Channel: \\S++(?: \\(available"
              + " channels.*+)?|No updates available\\..*+|(?:Recommended |Available"
              + " )?[Uu]pdates(?: to \\d++\\.\\d++| with known issues)?:|Supported but not"
              + " recommended updates:");

  private static final Pattern AMONG_UPDATES =
      Pattern.compile(
          "VERSION ++(?:IMAGE|ISSUES)|\\d++\\.\\d++\\.\\S++(?: .*+)?|(?:And \\d++ older|Additional"
              + " updates which|Update to \\d|(?:Version|Image|URL|Release"
              + " URL|Recommended|Reason|Message): |error: issues that apply).*+");

  /** A condition whose reason and message are still being read. */
  private static final class OpenCondition {
    final String type;
    final String status;
    final int line;
    final int indent;
    String reason = "";
    @Nullable StringBuilder message;

    OpenCondition(String type, String status, int line, int indent) {
      this.type = type;
      this.status = status;
      this.line = line;
      this.indent = indent;
    }
  }

  private final EvidenceBuilder builder;
  private final PrintedStates states;

  /**
   * How many of the alerts on operators that the summary lists have not been read, and its line.
   */
  private int unreadAlerts;

  private int summaryLine;
  private @Nullable OpenCondition open;
  private boolean begun;

  /** Whether the output is there from its first line, so that what it does not print is at rest. */
  private boolean fromTop;

  private boolean sawStatusLine;

  /** The indentation of the list of updates; -1 outside it. */
  private int updatesIndent = -1;

  public AdmUpgrade(EvidenceBuilder builder) {
    this.builder = builder;
    this.states = new PrintedStates(builder);
  }

  public void command(String line) {
    cut();
    begun = false;
    updatesIndent = -1;
    fromTop =
        line.matches(".* adm upgrade(?: recommend)?(?: --(?:include|show|version)[^|]*+)?\\W*+");
  }

  /** Marks a place where lines are missing. */
  public void cut() {
    endCondition();
    fromTop = false;
    sawStatusLine = false;
  }

  /** Takes a line that is not blank, and returns whether it is part of this output. */
  public boolean line(String raw, int number) {
    String text = raw.strip();
    int indent = raw.length() - raw.stripLeading().length();
    if (open != null && continues(open, text, indent)) {
      return true;
    }
    endCondition();
    if (updatesIndent >= 0 && (indent > updatesIndent || AMONG_UPDATES.matcher(text).matches())) {
      return true;
    }
    Matcher found = HEADING.matcher(text);
    if (found.matches()) {
      open = new OpenCondition(found.group(1), found.group(2), number, indent);
    } else if (found.usePattern(NO_UPDATES).matches()) {
      open = new OpenCondition("RetrievedUpdates", Names.FALSE, number, indent);
    } else if (found.usePattern(REFUSAL).matches()) {
      open =
          new OpenCondition(
              found.group(1) != null ? Names.PROGRESSING : Names.FAILING,
              Names.TRUE,
              number,
              indent);
    } else if (found.usePattern(IN_PROGRESS).matches()) {
      inProgress(found, number, indent);
    } else if (found.usePattern(AT_REST).matches()) {
      atRest(found, number);
    } else if (text.startsWith("The following conditions found ") && text.contains(RECOMMENDED)) {
      concerns(text, number);
    } else if ((begun || fromTop) && found.usePattern(UPDATES).matches()) {
      afterConditions(number, indent);
    } else {
      updatesIndent = -1;
      fromTop &= begun;
      return begun && text.startsWith("If you want to upgrade anyway");
    }
    return true;
  }

  private boolean continues(OpenCondition condition, String text, int indent) {
    if (condition.message == null && text.startsWith("Reason:")) {
      condition.reason = text.substring("Reason:".length()).strip();
    } else if (condition.message == null && text.startsWith("Message:")) {
      condition.message = new StringBuilder(text.substring("Message:".length()).strip());
    } else if (condition.message != null && (indent > condition.indent || text.startsWith("* "))) {
      if (condition.message.length() < Lines.LONGEST) {
        condition.message.append(condition.message.isEmpty() ? "" : "\n").append(text);
      }
    } else {
      return false;
    }
    return true;
  }

  private void endCondition() {
    OpenCondition ended = open;
    open = null;
    // An operator has Upgradeable too, so the word alone says nothing of the cluster.
    if (ended == null || (ended.type.equals(UPGRADEABLE) && ended.message == null && !begun)) {
      return;
    }
    begin(ended.type);
    String message = Objects.toString(ended.message, "");
    if (ended.type.startsWith(RECOMMENDED)) {
      addAlertedOperator(message, ended.line);
      message =
          (states.get(CVO, ended.type).map(earlier -> earlier.state().messageOrEmpty()).orElse("")
                  + "\n"
                  + message)
              .strip();
    }
    states.set(CVO, ended.type, new State(ended.status, ended.reason, message), null, ended.line);
  }

  /** A new command, or a condition that comes again, begins another output. */
  private void begin(String type) {
    boolean again = !type.startsWith(RECOMMENDED) && states.get(CVO, type).isPresent();
    if (!begun || again) {
      states.clear();
    }
    begun = true;
  }

  private void inProgress(Matcher found, int line, int indent) {
    String message = found.group(2);
    if (message == null) {
      open = new OpenCondition(Names.PROGRESSING, Names.TRUE, line, indent);
      open.message = new StringBuilder();
      return;
    }
    begin(Names.PROGRESSING);
    sawStatusLine = true;
    states.set(
        CVO,
        Names.PROGRESSING,
        new State(Names.TRUE, null, message),
        PrintedStates.ago(Objects.toString(found.group(1), "")),
        line);
  }

  private void atRest(Matcher found, int line) {
    begin(Names.PROGRESSING);
    sawStatusLine = true;
    states.set(CVO, Names.PROGRESSING, new State(Names.FALSE, null, found.group()), null, line);
    states.setFact(Facts.TO_VERSION, Objects.toString(found.group(1), found.group(2)), line);
  }

  private void concerns(String text, int line) {
    begin(RECOMMENDED);
    State state = State.of(NO_CONCERN.matcher(text).matches() ? Names.TRUE : Names.FALSE);
    unreadAlerts += StringUtils.countMatches(text, "/ClusterOperatorD");
    summaryLine = line;
    CONCERN
        .matcher(text)
        .results()
        .forEach(type -> states.set(CVO, type.group(), state, null, line));
  }

  private void addAlertedOperator(String message, int line) {
    Matcher found = OPERATOR_ALERT.matcher(message);
    if (found.find()) {
      unreadAlerts--;
      Subject subject = ResourceNames.subject(found.group(2)).orElseThrow();
      boolean down = found.group(1).equals("Down");
      String type = down ? Names.AVAILABLE : subject.isOperator() ? Names.DEGRADED : Names.FAILING;
      states.setIfUnknown(
          subject, type, new State(down ? Names.FALSE : Names.TRUE, found.group(3), null), line);
    }
  }

  /** oc prints these conditions only if they are not at rest. */
  private void afterConditions(int line, int indent) {
    begin(RECOMMENDED);
    updatesIndent = indent;
    if (sawStatusLine) {
      states.setIfUnknown(CVO, UPGRADEABLE, State.of(Names.ABSENT), line);
    }
    if (fromTop) {
      addFailingFromMessage();
      states.setIfUnknown(CVO, Names.FAILING, State.of(Names.FALSE), line);
      states.setIfUnknown(CVO, Names.PROGRESSING, State.of(Names.FALSE), line);
    }
  }

  private void addFailingFromMessage() {
    states
        .get(CVO, Names.PROGRESSING)
        .ifPresent(
            progressing ->
                ConditionText.failingShownBy(progressing.state().messageOrEmpty())
                    .ifPresent(
                        failing ->
                            states.setIfUnknown(CVO, Names.FAILING, failing, progressing.line())));
  }

  /**
   * {@code restBelow} gives the time since which a table below a line shows ClusterVersion at rest.
   */
  public void finish(IntFunction<Optional<Instant>> restBelow) {
    endCondition();
    addFailingFromMessage();
    states.finish(restBelow);
    if (unreadAlerts > 0) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          summaryLine,
          "an alert says that an operator is down or degraded, and not which; this shows it: oc get"
              + " clusteroperators");
    }
  }
}
