package io.holdfast.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.evidence.Warning;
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
import io.holdfast.read.logs.ControllerLogFormat;
import io.holdfast.read.logs.LoggedErrors;
import io.holdfast.read.logs.OperatorLogFormat;
import io.holdfast.read.monitor.OriginJunit;
import io.holdfast.read.paste.PasteDetector;
import io.holdfast.read.paste.TextFormat;
import io.holdfast.read.prometheus.OpenMetricsFormat;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.SyntaxErrors;
import io.holdfast.read.table.ChangeTable;
import io.holdfast.read.watch.SavedWatchFormat;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file with the first format that accepts it. If it has no evidence, records why. */
record FileParser(
    InputFile file, Content content, EvidenceBuilder builder, List<ClusterEvidence> saved) {
  private static final String NO_RECORD = "holds no record of an operator or of ClusterVersion";
  private static final Pattern OWN_PAGE =
      Pattern.compile("(?s)<!DOCTYPE html>.{0,2000}<title>holdfast: ");
  private static final Pattern OWN_TEXT =
      Pattern.compile(
          "(?s)(?:PASS|WARN|FAIL|UNKNOWN|ERROR)  [^\\n]++\\n(?:Cause|Upgrade|Objects)  .*\\n\\n"
              + "\\d++ (?:fail|warn|excepted|unknown|pass)\\b[^\\n]*+\\n");
  private static final Pattern OWN_MARKDOWN =
      Pattern.compile(
          "## (?:PASS|WARN|FAIL|UNKNOWN|ERROR): .++\\n"
              + "\\n"
              + "- \\*\\*(?:(?:- |  - |### |\\| |</?details>|_And ).*+\\n"
              + "|\\n"
              + "|(?<=\\*\\*).++\\n"
              + ")*+");
  private static final Pattern BLANK = Pattern.compile("(?:\\s|---|#.*+|null)*+");

  /** Whether the file is the HTML, Markdown or text report of an earlier run of holdfast. */
  static boolean isOwnReport(Content content) {
    return OWN_PAGE.matcher(content.head()).lookingAt()
        || (content.isShort()
            && (OWN_TEXT.matcher(content.head()).matches()
                || OWN_MARKDOWN.matcher(content.head()).matches()));
  }

  /** Every format, in the order in which they are tried. */
  private List<FormatReader> formats() {
    return List.of(
        new GatherTimes(),
        new OriginJunit(),
        new SavedWatchFormat(),
        new SavedTimelineFormat(saved::add),
        new ControllerLogFormat(),
        new OpenMetricsFormat(),
        new OperatorLogFormat(),
        new ChangeTable(),
        new JsonFormat(logOrPaste(PasteDetector::isPastedJson)),
        new ChartPageFormat(),
        new YamlFormat(logOrPaste(PasteDetector::isPastedYaml)),
        new TextFormat());
  }

  private static Predicate<InputFile> logOrPaste(Predicate<InputFile> isPaste) {
    return text -> TextFormat.isBuildLog(text) || (text.mayBePasted() && isPaste.test(text));
  }

  void read() throws IOException {
    boolean blank =
        content.isShort()
            && BLANK.matcher(file.head()).matches()
            && !LoggedErrors.mayShowError(content.head())
            && content
                .head()
                .lines()
                .filter(EvidenceDetector::mayBeEvidence)
                .allMatch(OcMessages::isError);
    FormatReader format =
        blank ? null : formats().stream().filter(one -> one.accepts(file)).findFirst().orElse(null);
    if (format != null) {
      parse(format);
      content.drain();
    }
    if (content.damage() != null && (mayHaveLostEvidence() || !isHarmlessIfCut())) {
      builder.damaged(0, content.damage());
    }
    if (builder.isEmpty() && saved.isEmpty() && !builder.isDamaged()) {
      if (blank) {
        explainBlank();
      } else {
        explainNothingRead(format);
      }
      if (builder.unused().isAllSetAside()) {
        setAside();
      }
    }
    GatherTimes.addFromPath(builder);
  }

  private void setAside() {
    if (!builder.unused().has(Reason.OTHER_KIND) && !builder.hasJobReport()) {
      builder.setAside(Reason.NO_EVIDENCE, "", 0);
    }
    if (file.shouldHoldEvidence()) {
      builder.warn(
          Warning.Code.NO_EVIDENCE,
          0,
          NO_RECORD + "; this gives some: oc get clusteroperator,clusterversion -o yaml");
    }
  }

  private void parse(FormatReader format) throws IOException {
    try {
      format.read(content, builder);
    } catch (JsonProcessingException e) {
      Parsers.requireWithinLimits(e, builder);
      if (mayHaveLostEvidence() || textShowsEvidence()) {
        builder.damaged(
            SyntaxErrors.line(e),
            content.damage() != null ? content.damage() : SyntaxErrors.cause(e));
      }
    }
  }

  /** Whether an error in the file may have lost evidence, judging by what was read so far. */
  private boolean mayHaveLostEvidence() {
    return file.mayHoldEvidence()
        || FileNames.isBuildLog(file.entry())
        || !builder.isEmpty()
        || (!isHarmlessIfCut() && !builder.unused().list().isEmpty());
  }

  private boolean textShowsEvidence() throws IOException {
    if (FileNames.isSystemLog(file.entry()) || DumpLayout.isOutputOfJobStep(file.entry())) {
      return false;
    }
    boolean shows = file.head().lines().anyMatch(EvidenceDetector::mayBeEvidence);
    Lines rest = content.lines();
    while (!shows && rest.advance()) {
      shows = EvidenceDetector.mayBeEvidence(rest.text());
    }
    return shows;
  }

  /** An unrelated log may be truncated. A truncated file of objects may have lost judged ones. */
  private boolean isHarmlessIfCut() {
    return FileNames.isSystemLog(file.entry())
        || DumpLayout.isOutputOfJobStep(file.entry())
        || (!file.head().isBlank()
            && !FileNames.hasJsonOrYamlExtension(file.entry())
            && !builder.unused().has(Reason.OTHER_KIND)
            && !YamlFormat.looksLikeYaml(file.head()));
  }

  /** Whether the evidence is incomplete without this file. */
  private boolean isNeeded() {
    return file.entry().named()
        || (file.entry().name().matches("(?i)alerts?\\.json")
            && DumpLayout.dumpOrJobFolder(file.entry()) == null)
        || FileNames.isCompleteIntervalFile(file.entry())
        || FileNames.hasAllSpans(file.entry())
        || FileNames.isNamedAfterOperators(file.entry())
        || FileNames.isDump(file.entry())
        || (file.role() == Role.OBJECTS && !file.entry().path().contains("infrastructures"));
  }

  private void explainBlank() {
    String error = OcMessages.firstError(content.head());
    if (!isNeeded() || content.head().contains("No resources found")) {
      return;
    }
    if (error != null) {
      OcMessages.report(error, 0, builder);
    } else {
      builder.notUnderstood(Reason.EMPTY, 0, NO_RECORD + ": it is empty");
    }
  }

  private void explainNothingRead(@Nullable FormatReader format) {
    Entry entry = file.entry();
    boolean text = format instanceof TextFormat;
    String error = OcMessages.firstError(content.head());
    if (format == null) {
      builder.damaged(0, "holds no object in YAML or JSON");
    } else if (FileNames.isCompleteIntervalFile(entry) && text) {
      builder.damaged(0, "is not an interval file: it does not begin as JSON does");
    } else if (FileNames.isCompleteIntervalFile(entry)) {
      builder.notUnderstood(Reason.EMPTY, 0, "holds no interval");
    } else if (!builder.unused().isAllSetAside()) {
      // Unjudged objects are only counted in a dump, unless the path promises judged ones.
      if (file.mustHoldObjects()
          && file.role() != Role.CONTEXT
          && builder.unused().has(Reason.NOT_JUDGED)) {
        builder.notUnderstood(
            Reason.UNREAD, 0, "holds no object of the kind that its place in the dump says");
      }
    } else if (text
        && error != null
        && isNeeded()
        && content.head().stripLeading().startsWith(error)) {
      OcMessages.report(error, 0, builder);
    } else if (text
        && file.isBinary()
        && (FileNames.hasJsonOrYamlExtension(entry) || FileNames.isDump(entry))) {
      builder.damaged(0, "holds bytes that are no text, and is no archive");
    } else if (text && entry.named() && file.head().chars().allMatch(c -> c == 0)) {
      builder.notUnderstood(Reason.EMPTY, 0, "holds only zeros, as an empty tar does");
    } else if (FileNames.isUnsupported(entry) || (text && file.isBinary() && entry.named())) {
      builder.notUnderstood(Reason.UNREAD, 0, "is neither text nor an archive of a known format");
    } else if (text
        && isNeeded()
        && (FileNames.isDump(entry)
            || FileNames.isNamedAfterOperators(entry)
            || (FileNames.hasJsonOrYamlExtension(entry) && !file.head().contains(":"))
            || file.head().stripLeading().startsWith("<"))) {
      builder.notUnderstood(Reason.UNREAD, 0, NO_RECORD + ", and is not of a known format");
    }
  }
}
