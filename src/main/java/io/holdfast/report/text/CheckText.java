package io.holdfast.report.text;

import io.holdfast.judge.Verdict;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.CheckNotes;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.JobSection;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReportHeader;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.Terminal;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes a check for a terminal: the verdict, the upgrade, then what happened to each subject. */
public final class CheckText {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 220;
  private static final String INDENT = " ".repeat(11);
  private static final int LABEL_WIDTH = 9;

  private CheckText() {}

  public static void write(CheckReport report, ReportOptions options, Writer out)
      throws IOException {
    CheckOutline outline = new CheckOutline(report, options);
    Terminal terminal = options.terminal();
    String answer = report.outcome().answer().name();
    out.write(
        terminal.styled(colour(answer), answer)
            + "  "
            + TextEscaper.line(outline.headline())
            + "\n");
    ReportHeader.of(report.recording(), report.unjudged()).writeText(options, out);
    for (Outline.Section job : JobSection.of(report.recording())) {
      job.writeText(options, out);
    }
    Map<Subject, List<String>> unlisted = outline.unlisted();
    for (List<Incident> incidents : outline.bySubject()) {
      Subject subject = incidents.get(0).subject();
      out.write("\n" + options.bold(TextEscaper.line(subject.id())) + "\n");
      for (Incident incident : incidents) {
        writeIncident(incident, report.recording(), terminal, out);
      }
      for (String more : unlisted.getOrDefault(subject, List.of())) {
        out.write("  and " + more + "\n");
      }
    }
    String excepted = terminal.styled(colour(Verdict.EXCEPTED.name()), "Excepted");
    for (String group : outline.exceptedGroups()) {
      out.write("\n" + excepted + " " + TextEscaper.line(group) + "\n");
    }
    for (Outline.Section note : CheckNotes.of(report)) {
      note.writeText(options, out);
    }
    out.write(outline.counts().isEmpty() ? "" : "\n" + outline.counts() + "\n");
  }

  private static void writeIncident(
      Incident incident, Recording recording, Terminal terminal, Writer out) throws IOException {
    TimeFormatter times = new TimeFormatter(recording);
    Verdict verdict = incident.verdict();
    String label =
        terminal.styled(colour(verdict.name()), Phrases.padded(verdict.label(), LABEL_WIDTH));
    out.write("  " + label + TextEscaper.line(IncidentDetails.summary(incident, times)) + "\n");
    int messageLines = verdict == Verdict.EXCEPTED ? 0 : MESSAGE_LINES;
    for (var field : IncidentDetails.fields(incident, messageLines, MESSAGE_WIDTH)) {
      out.write(field(field.getKey(), TextEscaper.line(field.getValue())));
    }
    boolean hasExtent = !incident.first().openStart() || !incident.first().span().length().isZero();
    if (verdict == Verdict.FAIL && hasExtent) {
      int room = terminal.width() - INDENT.length() - LABEL_WIDTH;
      for (var row : new ChartText(terminal, times).incident(recording, incident, room)) {
        out.write(field(row.getKey(), row.getValue()));
      }
    }
  }

  private static String field(String label, String text) {
    return INDENT + Phrases.padded(label, LABEL_WIDTH) + text + "\n";
  }

  /** The SGR parameters for the name of a verdict or of a check's answer. */
  private static String colour(String verdict) {
    return switch (verdict) {
      case "FAIL", "ERROR" -> "1;31";
      case "WARN" -> "1;33";
      case "PASS" -> "1;32";
      default -> "36";
    };
  }
}
