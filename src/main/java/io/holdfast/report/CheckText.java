package io.holdfast.report;

import io.holdfast.judge.Verdict;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** A check in a terminal: the verdict, the upgrade, then what happened to each subject. */
record CheckText(CheckReport report, CheckWords said, Screen screen, Writer out) {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 220;
  private static final String INDENT = " ".repeat(11);
  private static final int LABEL_WIDTH = 9;

  static void write(CheckReport report, Style style, Writer out) throws IOException {
    new CheckText(report, new CheckWords(report, style), style.screen(), out).write();
  }

  private void write() throws IOException {
    String word = report.outcome().answer().name();
    out.write(painted(word, word) + "  " + Safe.line(said.headline()) + "\n");
    Head.write(report.recording(), out);
    Map<Subject, List<String>> unlisted = said.unlisted();
    for (List<Incident> incidents : said.bySubject()) {
      Subject subject = incidents.get(0).subject();
      out.write("\n" + painted("", Safe.line(subject.id())) + "\n");
      for (Incident incident : incidents) {
        incident(incident);
      }
      for (String more : unlisted.getOrDefault(subject, List.of())) {
        out.write("  and " + more + "\n");
      }
    }
    for (String excuse : said.excuses()) {
      out.write("\n" + painted("EXCEPTED", "Excepted") + " " + Safe.line(excuse) + "\n");
    }
    for (Outline.Section note : said.notes()) {
      out.write("\n" + painted("", Safe.line(note.title())) + "\n");
      for (Map.Entry<String, String> line : note.lines()) {
        out.write("  " + Safe.line(line.getValue()) + "\n");
      }
    }
    out.write(said.counts().isEmpty() ? "" : "\n" + said.counts() + "\n");
  }

  private void incident(Incident incident) throws IOException {
    Verdict verdict = incident.verdict();
    out.write(
        "  "
            + painted(verdict.name(), Words.padded(verdict.label(), LABEL_WIDTH))
            + Safe.line(said.summary(incident))
            + "\n");
    for (Map.Entry<String, String> field :
        CheckWords.fields(
            incident, verdict == Verdict.EXCEPTED ? 0 : MESSAGE_LINES, MESSAGE_WIDTH)) {
      field(field.getKey(), Safe.line(field.getValue()));
    }
    if (verdict == Verdict.FAIL
        && !(incident.first().openStart() && incident.first().span().length().isZero())) {
      ChartText chart = new ChartText(screen, new Words(report.recording().clock()));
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
    out.write(INDENT + Words.padded(label, LABEL_WIDTH) + text + "\n");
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
