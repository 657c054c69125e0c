package io.holdfast.report.text;

import io.holdfast.judge.Outcome;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Finding;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.CheckNotes;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.JobSection;
import io.holdfast.report.prose.LeadSection;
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
import java.util.stream.Collectors;

/**
 * Writes a check for a terminal: the verdict, its cause, the upgrade, then what happened to each
 * subject.
 */
public final class CheckText {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 220;
  private static final int VERBOSE_WIDTH = 100_000;
  private static final String INDENT = " ".repeat(11);
  private static final int LABEL_WIDTH = 9;

  /** Under a pass, so few lines on what is unknown need no section of their own. */
  private static final int BRIEF_NOTE_LINES = 2;

  private final CheckReport report;
  private final ReportOptions options;
  private final Writer out;
  private final TimeFormatter times;
  private boolean signsExplained;

  private CheckText(CheckReport report, ReportOptions options, Writer out) {
    this.report = report;
    this.options = options;
    this.out = out;
    this.times = new TimeFormatter(report.recording());
  }

  public static void write(CheckReport report, ReportOptions options, Writer out)
      throws IOException {
    new CheckText(report, options, out).write();
  }

  private void write() throws IOException {
    CheckOutline outline = new CheckOutline(report, options);
    Terminal terminal = options.terminal();
    String answer = report.outcome().answer().name();
    out.write(
        terminal.styled(colour(answer), answer)
            + "  "
            + TextEscaper.line(outline.headline())
            + "\n");
    Outline.Section lead = LeadSection.of(report.blame());
    lead.writeText(options, out);
    out.write(lead.lines().isEmpty() ? "" : "\n");
    ReportHeader.of(report.recording(), report.unjudged()).writeText(options, out);
    for (Outline.Section job : JobSection.of(report.recording())) {
      job.writeText(options, out);
    }
    Map<Subject, List<String>> unlisted = outline.unlisted();
    for (Finding finding : outline.findings(!options.verbose())) {
      writeFinding(finding, unlisted.getOrDefault(finding.subject(), List.of()));
    }
    String excepted = terminal.styled(colour(Verdict.EXCEPTED.name()), "Excepted");
    for (String group : outline.exceptedGroups()) {
      out.write("\n" + excepted + " " + TextEscaper.line(group) + "\n");
    }
    for (Outline.Section note : CheckNotes.of(report, options.verbose())) {
      if (note.title().equals(CheckNotes.CANNOT_TELL)
          && report.outcome().answer() == Outcome.Answer.PASS
          && note.lines().size() <= BRIEF_NOTE_LINES) {
        for (var line : note.lines()) {
          out.write(note.title() + ": " + TextEscaper.line(line.getValue()) + "\n");
        }
      } else {
        note.writeText(options, out);
      }
    }
    out.write(outline.counts().isEmpty() ? "" : "\n" + outline.counts() + "\n");
  }

  private void writeFinding(Finding finding, List<String> unlisted) throws IOException {
    out.write("\n" + options.bold(TextEscaper.line(finding.subject().id())) + "\n");
    for (Incident incident : finding.incidents()) {
      writeIncident(incident);
    }
    for (String more : unlisted) {
      out.write("  and " + more + "\n");
    }
    out.write(finding.consequences().isEmpty() ? "" : "  From the same cause:\n");
    for (Incident incident : finding.consequences()) {
      String rules =
          incident.rules().stream()
              .filter(broken -> broken.verdict() == incident.verdict())
              .map(broken -> broken.result().rule().id())
              .distinct()
              .collect(Collectors.joining(", "));
      writeSummary(
          incident,
          incident.subject().id()
              + ": "
              + IncidentDetails.summary(incident, times)
              + " ["
              + rules
              + "]");
    }
  }

  private void writeSummary(Incident incident, String text) throws IOException {
    String label =
        options
            .terminal()
            .styled(
                colour(incident.verdict().name()),
                Phrases.padded(incident.verdict().label(), LABEL_WIDTH));
    out.write("  " + label + TextEscaper.line(text) + "\n");
  }

  private void writeIncident(Incident incident) throws IOException {
    writeSummary(incident, IncidentDetails.summary(incident, times));
    boolean told =
        report.blame().causes().stream()
            .limit(1)
            .anyMatch(cause -> cause.root().message().equals(incident.first().message()));
    int messageLines = incident.verdict() == Verdict.EXCEPTED || told ? 0 : MESSAGE_LINES;
    for (var field :
        options.verbose()
            ? IncidentDetails.fields(incident, Integer.MAX_VALUE, VERBOSE_WIDTH)
            : IncidentDetails.fields(incident, messageLines, MESSAGE_WIDTH)) {
      out.write(field(field.getKey(), TextEscaper.line(field.getValue())));
    }
    if (incident.verdict() == Verdict.FAIL) {
      writeStrip(incident);
    }
  }

  private void writeStrip(Incident incident) throws IOException {
    Terminal terminal = options.terminal();
    List<Map.Entry<String, String>> rows =
        new ChartText(terminal, times)
            .incident(
                report.recording(), incident, terminal.width() - INDENT.length() - LABEL_WIDTH);
    for (var row : rows) {
      out.write(field(row.getKey(), row.getValue()));
    }
    if (!rows.isEmpty() && !signsExplained) {
      signsExplained = true;
      out.write(field("", CharacterRow.incidentLegend(terminal)));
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
