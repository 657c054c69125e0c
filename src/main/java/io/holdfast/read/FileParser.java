package io.holdfast.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.documents.ChartPageFormat;
import io.holdfast.read.documents.JsonFormat;
import io.holdfast.read.documents.YamlFormat;
import io.holdfast.read.dump.GatherTimes;
import io.holdfast.read.logs.OperatorLogFormat;
import io.holdfast.read.monitor.OriginJunit;
import io.holdfast.read.paste.PasteDetector;
import io.holdfast.read.paste.TextFormat;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.SyntaxErrors;
import io.holdfast.read.table.ChangeTable;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file by the first format that accepts it, and says why if it gives no evidence. */
record FileParser(
    InputFile file, Content content, EvidenceBuilder findings, List<ClusterEvidence> saved) {

  private static final String REDACTED = "This file contained potentially sensitive information";
  private static final Pattern OWN_PAGE =
      Pattern.compile("(?s)<!DOCTYPE html>.{0,2000}<title>holdfast: ");
  private static final Pattern OWN_TEXT =
      Pattern.compile(
          "(?s)(?:PASS|WARN|FAIL|UNKNOWN|ERROR)  [^\\n"
              + "]++\\n"
              + "Upgrade   .*\\n"
              + "\\n"
              + "\\d++ (?:fail|warn|excepted|unknown|pass)\\b[^\\n"
              + "]*+\\n");
  private static final Pattern NOTHING = Pattern.compile("(?:\\s|---|#.*+|null)*+");

  static boolean isRedacted(Content content) {
    return content.head().stripLeading().startsWith(REDACTED);
  }

  /** Whether the file is the HTML or the text report of an earlier run of holdfast. */
  static boolean isOwnReport(Content content) {
    return OWN_PAGE.matcher(content.head()).lookingAt()
        || (content.isShort() && OWN_TEXT.matcher(content.head()).matches());
  }

  /** Every format, in the order in which they are tried. */
  private List<FormatReader> formats() {
    return List.of(
        new GatherTimes(),
        new OriginJunit(),
        new SavedTimelineFormat(saved::add),
        new OperatorLogFormat(),
        new ChangeTable(),
        new JsonFormat(
            json ->
                TextFormat.isBuildLog(json) || (json.mayBePasted() && PasteDetector.inJson(json))),
        new ChartPageFormat(),
        new YamlFormat(
            yaml ->
                TextFormat.isBuildLog(yaml) || (yaml.mayBePasted() && PasteDetector.inYaml(yaml))),
        new TextFormat());
  }

  void read() throws IOException {
    boolean blank =
        content.isShort()
            && NOTHING.matcher(file.head()).matches()
            && content
                .head()
                .lines()
                .noneMatch(
                    line ->
                        EvidenceDetector.ofAnything(line) && OcMessages.firstError(line) == null);
    FormatReader format =
        blank ? null : formats().stream().filter(one -> one.accepts(file)).findFirst().orElse(null);
    if (format != null) {
      parse(format);
      content.drain();
    }
    if (content.damage() != null && (showsAnything() || !isHarmlessIfCut())) {
      findings.damaged(0, content.damage());
    }
    if (findings.isEmpty() && saved.isEmpty() && !findings.isDamaged()) {
      if (blank) {
        explainBlank();
      } else {
        explainNothingRead(format);
      }
    }
  }

  private void parse(FormatReader format) throws IOException {
    try {
      format.read(content, findings);
    } catch (JsonProcessingException e) {
      Parsers.requireWithinLimits(e, findings);
      if (showsAnything() || restShowsAnything()) {
        findings.damaged(
            SyntaxErrors.line(e),
            content.damage() != null ? content.damage() : SyntaxErrors.cause(e));
      }
    }
  }

  /** Whether a fault in the file can have cost evidence, by what it has shown so far. */
  private boolean showsAnything() {
    return file.mayHoldEvidence()
        || FileNames.isBuildLog(file.entry())
        || !findings.isEmpty()
        || (!isHarmlessIfCut() && !findings.unused().list().isEmpty());
  }

  private boolean restShowsAnything() throws IOException {
    if (FileNames.isSystemLog(file.entry()) || DumpLayout.isOutputOfJobStep(file.entry())) {
      return false;
    }
    boolean shows = file.head().lines().anyMatch(EvidenceDetector::ofAnything);
    Lines rest = content.lines();
    while (!shows && rest.advance()) {
      shows = EvidenceDetector.ofAnything(rest.text());
    }
    return shows;
  }

  /** A log of something else may be cut. A file of objects may have lost those that are judged. */
  private boolean isHarmlessIfCut() {
    return FileNames.isSystemLog(file.entry())
        || DumpLayout.isOutputOfJobStep(file.entry())
        || (!file.head().isBlank()
            && !FileNames.isCalledData(file.entry())
            && !findings.unused().has(Unused.Reason.OTHER_KIND)
            && !YamlFormat.isIn(file.head()));
  }

  /** Whether the evidence is not whole without this file. */
  private boolean isNeeded() {
    return file.entry().named()
        || FileNames.isComplete(file.entry())
        || FileNames.hasAllSpells(file.entry())
        || FileNames.isOfOperators(file.entry())
        || FileNames.isDump(file.entry())
        || (file.role() == Role.OBJECTS && !file.entry().path().contains("infrastructures"));
  }

  private void explainBlank() {
    String error = OcMessages.firstError(content.head());
    if (!isNeeded() || content.head().contains("No resources found")) {
      return;
    }
    if (error != null) {
      OcMessages.report(error, 0, findings);
    } else {
      findings.notUnderstood(
          Unused.Reason.EMPTY,
          0,
          "holds no record of an operator or of ClusterVersion: it is empty");
    }
  }

  private void explainNothingRead(@Nullable FormatReader format) {
    Entry entry = file.entry();
    boolean text = format instanceof TextFormat;
    String error = OcMessages.firstError(content.head());
    if (format == null) {
      findings.damaged(0, "holds no object in YAML or JSON");
    } else if (FileNames.isComplete(entry) && text) {
      findings.damaged(0, "is not an interval file: it does not begin as JSON does");
    } else if (FileNames.isComplete(entry)) {
      findings.notUnderstood(Unused.Reason.EMPTY, 0, "holds no interval");
    } else if (!findings.unused().isAllSetAside()) {
      // What would only be counted elsewhere in a dump stands here in the place of its subjects.
      if (file.mustHoldObjects()
          && file.role() != Role.CONTEXT
          && findings.unused().has(Unused.Reason.NOT_JUDGED)) {
        findings.notUnderstood(
            Unused.Reason.UNREAD, 0, "holds no object of the kind that its place in the dump says");
      }
    } else if (text
        && error != null
        && isNeeded()
        && content.head().stripLeading().startsWith(error)) {
      OcMessages.report(error, 0, findings);
    } else if (text
        && file.isBinary()
        && (FileNames.isCalledData(entry) || FileNames.isDump(entry))) {
      findings.damaged(0, "holds bytes that are no text, and is no archive");
    } else if (text && entry.named() && file.head().chars().allMatch(c -> c == 0)) {
      findings.notUnderstood(Unused.Reason.EMPTY, 0, "holds only zeros, as an empty tar does");
    } else if (FileNames.isUnsupported(entry) || (text && file.isBinary() && entry.named())) {
      findings.notUnderstood(
          Unused.Reason.UNREAD, 0, "is neither text nor an archive of a known format");
    } else if (text
        && isNeeded()
        && (FileNames.isDump(entry)
            || FileNames.isOfOperators(entry)
            || (FileNames.isCalledData(entry) && !file.head().contains(":"))
            || file.head().stripLeading().startsWith("<"))) {
      findings.notUnderstood(
          Unused.Reason.UNREAD,
          0,
          "holds no record of an operator or of ClusterVersion, and is not of a known format");
    }
  }
}
