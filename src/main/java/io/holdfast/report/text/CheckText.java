package io.holdfast.report.text;

import io.holdfast.judge.Verdict;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.CheckOutline;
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

/** A check in a terminal: the verdict, the upgrade, then what happened to each subject. */
public record CheckText(CheckReport report, CheckOutline said, Terminal screen, Writer out) {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 220;
  private static final String INDENT = " ".repeat(11);
  private static final int LABEL_WIDTH = 9;

  public static void write(CheckReport report, ReportOptions style, Writer out) throws IOException {
    new CheckText(report, new CheckOutline(report, style), style.screen(), out).write();
  }

  private void write() throws IOException {
    String word = report.outcome().answer().name();
    out.write(painted(word, word) + "  " + TextEscaper.line(said.headline()) + "\n");
    ReportHeader.write(report.recording(), out);
    Map<Subject, List<String>> unlisted = said.unlisted();
    for (List<Incident> incidents : said.bySubject()) {
      Subject subject = incidents.get(0).subject();
      out.write("\n" + painted("", TextEscaper.line(subject.id())) + "\n");
      for (Incident incident : incidents) {
        incident(incident);
      }
      for (String more : unlisted.getOrDefault(subject, List.of())) {
        out.write("  and " + more + "\n");
      }
    }
    for (String excuse : said.excuses()) {
      out.write("\n" + painted("EXCEPTED", "Excepted") + " " + TextEscaper.line(excuse) + "\n");
    }
    for (Outline.Section note : said.notes()) {
      out.write("\n" + painted("", TextEscaper.line(note.title())) + "\n");
      for (Map.Entry<String, String> line : note.lines()) {
        out.write("  " + TextEscaper.line(line.getValue()) + "\n");
      }
    }
    out.write(said.counts().isEmpty() ? "" : "\n" + said.counts() + "\n");
  }

  private void incident(Incident incident) throws IOException {
    Verdict verdict = incident.verdict();
    out.write(
        "  "
            + painted(verdict.name(), Phrases.padded(verdict.label(), LABEL_WIDTH))
            + TextEscaper.line(said.summary(incident))
            + "\n");
    for (Map.Entry<String, String> field :
        CheckOutline.fields(
            incident, verdict == Verdict.EXCEPTED ? 0 : MESSAGE_LINES, MESSAGE_WIDTH)) {
      field(field.getKey(), TextEscaper.line(field.getValue()));
    }
    if (verdict == Verdict.FAIL
        && !(incident.first().openStart() && incident.first().span().length().isZero())) {
      ChartText chart = new ChartText(screen, new TimeFormatter(report.recording()));
      for (Map.Entry<String, String> lane :
          chart.strip(
              report.recording(),
              incident.subject(),
              incident.worst(),
              screen.width() - INDENT.length() - LABEL_WIDTH)) {
        field(lane.getKey(), lane.getValue());
      }
    }
  }

  private void field(String label, String text) throws IOException {
    out.write(INDENT + Phrases.padded(label, LABEL_WIDTH) + text + "\n");
  }

  private String painted(String role, String text) {
    return screen.painted(
        switch (role) {
          case "FAIL", "ERROR" -> "1;31";
          case "WARN" -> "1;33";
          case "PASS" -> "1;32";
          case "EXCEPTED", "UNKNOWN" -> "36";
          default -> "1";
        },
        text);
  }
}
