package io.holdfast.read.paste;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.read.adm.AdmUpgrade;
import io.holdfast.read.adm.UpgradeStatus;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.logs.LogLines;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.MonitorLine;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * The front end for pasted text. It splits the text into blocks, and offers each line to the
 * readers in turn.
 */
final class Paste {
  /** The most characters that are held as one block. */
  private static final int LONGEST_BLOCK = 8 << 20;

  private static final Pattern KLOG = Pattern.compile("(?:\\S++ ){0,3}?[IWEF]\\d{4} \\d\\d:\\d\\d");
  private static final Pattern CONTEXT = Pattern.compile(" --context[ =](\\S++)");
  private static final Pattern JUNIT_TEXT =
      Pattern.compile(
          "\\d++ (?:unexpected|unwelcome but acceptable) |\\] clusteroperator/\\S++ (?:should|must)"
              + " |^\\s*+(?:Run #\\d|[{}]\\s*+$)");
  private static final Pattern END_OF_FAILURE =
      Pattern.compile("\\}?(?:</failure>|</system-out>).*+$|^([^{]*)\\}$");

  private final EvidenceBuilder builder;

  /** Holds the evidence until it is certain that the text is not a CI job's log. */
  private final EvidenceBuilder trial;

  private final LogLines log;
  private final PastedDocuments documents;
  private final TableSnapshots snapshots;
  private final StatusTables tables;
  private final EventLines events;
  private final InstallerSummaries summaries;
  private final PartialObjectParser fragments;
  private final Descriptions descriptions;
  private final AdmUpgrade upgrade;
  private final UpgradeStatus status;
  private final List<PasteLine> block = new ArrayList<>();
  private OcCommand command = OcCommand.NONE;
  private @Nullable String context;
  private int size;
  private int unread;
  private int firstUnread;

  Paste(EvidenceBuilder builder, LogLines log) {
    this.builder = builder;
    this.trial = builder.trial();
    this.log = log;
    this.fragments = new PartialObjectParser(trial);
    this.documents = new PastedDocuments(trial, fragments);
    this.snapshots = new TableSnapshots(trial);
    this.tables = new StatusTables(trial, snapshots);
    this.descriptions = new Descriptions(trial, fragments::nextUnnamed);
    this.events = new EventLines(trial, fragments);
    this.summaries = new InstallerSummaries(trial);
    this.upgrade = new AdmUpgrade(trial);
    this.status = new UpgradeStatus(trial);
  }

  void line(String raw, int number, boolean terminated) throws IOException {
    PasteLine whole = PasteLine.of(raw, number, terminated);
    PasteLine line = whole.withoutFences();
    OcCommand newCommand = OcCommand.parse(line.text());
    if (newCommand != null || size > LONGEST_BLOCK || whole.opensWithFence()) {
      endBlock();
    }
    if (newCommand != null) {
      command = newCommand;
      requireOneCluster(line);
      fragments.startCommand(newCommand);
      tables.nextCommand();
      upgrade.command(line.text());
      status.endOfOutput();
    } else if (!line.text().isEmpty() || line.equals(whole)) {
      block.add(line);
      size += line.text().length() + 64;
    }
    if (!line.equals(whole) && !whole.opensWithFence()) {
      endBlock();
    }
  }

  private void requireOneCluster(PasteLine commandLine) {
    Matcher found = CONTEXT.matcher(commandLine.text());
    if (found.find()) {
      if (context != null && !context.equals(found.group(1))) {
        trial.notUnderstood(
            Unused.Reason.CONTRADICTED,
            commandLine.number(),
            "this command has another --context than one before it; check each cluster by itself");
      }
      context = found.group(1);
    }
  }

  void endBlock() throws IOException {
    List<PasteLine> lines = documents.takeYaml(block) ? List.of() : block;
    descriptions.nextBlock();
    LongProse prose = new LongProse(lines);
    for (int i = 0; i < lines.size(); i++) {
      PasteLine line = lines.get(i);
      if (line.isEmpty()) {
        prose.empty(i);
      } else if (prose.contains(i)) {
        prose.unread(i);
        setAside(line);
        continue;
      }
      int taken = documents.takeJson(lines, i);
      taken =
          taken > 0 || fragments.isInMessage(line) ? taken : descriptions.take(lines, i, command);
      if (taken > 0) {
        i += taken - 1;
        continue;
      }
      if (line.text().contains(" diff {") || line.text().contains("] Event(")) {
        // A terminal breaks a long log line anywhere.
        StringBuilder joined = new StringBuilder(line.text());
        while (i + 1 < lines.size()
            && joined.length() < Lines.LONGEST
            && continues(lines.get(i), lines.get(i + 1))) {
          joined.append(lines.get(++i).text());
        }
        line = line.with(joined.toString());
      }
      if (OcMessages.isErrorOnJudgedKind(line.text())) {
        OcMessages.report(line.text(), line.number(), trial);
      } else if (!read(line) && !EvidenceDetector.reportUnread(line.text(), line.number(), trial)) {
        prose.unread(i);
        setAside(line);
      }
    }
    block.clear();
    size = 0;
    fragments.endOfBlock();
    status.blankLine();
  }

  private void setAside(PasteLine line) {
    firstUnread = unread++ == 0 ? line.number() : firstUnread;
    trial.setAside(Unused.Reason.PROSE, "", line.number());
  }

  private static boolean continues(PasteLine line, PasteLine next) {
    return !line.text().endsWith("}}")
        && !line.text().endsWith("\")")
        && !next.isEmpty()
        && !next.isCut()
        && !KLOG.matcher(next.text()).lookingAt();
  }

  private boolean read(PasteLine line) {
    if (line.isCut()) {
      fragments.cut();
      upgrade.cut();
      status.cut();
      return true;
    }
    if (line.isEmpty()) {
      tables.blankLine();
      status.blankLine();
      return true;
    }
    String text = line.text();
    if (!fragments.isInMessage(line)
        && (upgrade.line(text, line.number()) || status.line(text, line.number()))) {
      return true;
    }
    if (MonitorLine.startIn(text) >= 0 && !fragments.isInMessage(line)) {
      boolean escaped = text.contains("&#") || text.contains("&quot;");
      String plain =
          escaped
              ? StringEscapeUtils.unescapeXml(text.replaceAll("&#(?!(xA|x9|10|34|39);)", "& #"))
              : text;
      plain.lines().forEach(part -> monitor(line.with(part)));
      return true;
    }
    return log.line(text, line.number(), line.terminated())
        || (text.contains(" fired for ")
            && new Alerts(trial.part(TimePrecision.RELATIVE)).addSummary(text, line.number()))
        || text.stripLeading().startsWith("No resources found")
        || text.strip().equals("^C")
        || snapshots.clock(text)
        || tables.line(line, command)
        || events.line(line, command)
        || summaries.line(line, command)
        || fragments.line(line)
        || summaries.continues(line)
        || ((KLOG.matcher(text).lookingAt() || JUNIT_TEXT.matcher(text).find())
            && !EvidenceDetector.showsJudgedKind(text));
  }

  private void monitor(PasteLine line) {
    int start = MonitorLine.startIn(line.text());
    if (start >= 0) {
      String text = line.text().substring(start).stripTrailing();
      text =
          text.endsWith("}") || text.contains("</")
              ? END_OF_FAILURE.matcher(text).replaceFirst("$1")
              : text;
      log.line(text, line.number(), line.terminated());
      events.addMonitorLine(line.with(text));
    }
  }

  void finish() throws IOException {
    endBlock();
    tables.endOfTable();
    boolean monitored = log.finish(true, true);
    documents.finish();
    snapshots.finish();
    summaries.finish();
    upgrade.finish(snapshots::restBelow);
    status.finish(snapshots.hasOperators(), snapshots::restBelow);
    fragments.finish();
    events.finish(monitored);
    trial.format(InputFormat.PASTE);
    builder.adopt(trial);
    if (unread > 0) {
      builder.warn(
          Warning.Code.NOT_UNDERSTOOD,
          firstUnread,
          unread == 1
              ? "1 line was not understood"
              : unread + " lines were not understood, the first of them here");
    }
  }
}
