package io.holdfast.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.judge.Verdict;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Subject;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses the incidents that a page lists, and links each to its mark in the timeline. */
final class FindingList {
  /** The first incident of each subject is listed, even if that makes more. */
  private static final int USUAL_MOST = 300;

  private static final int MAX_OPEN = 3;
  private static final int MESSAGE_LINES = 6;
  private static final int MESSAGE_WIDTH = 500;

  private final Marks marks;
  private final TimeFormatter times;
  private final List<Incident> listed;
  private final int total;

  FindingList(CheckReport report, ReportOptions options, Marks marks) {
    this.marks = marks;
    this.times = new TimeFormatter(report.recording());
    List<Incident> all =
        new CheckOutline(report, options)
            .incidents().stream().map(marks::whole).distinct().toList();
    this.listed = fairShare(all);
    this.total = all.size();
  }

  /** Lowers the number of incidents that one subject may have, until the list is short enough. */
  private static List<Incident> fairShare(List<Incident> all) {
    Map<Subject, Integer> seen = new HashMap<>();
    int[] ranks =
        all.stream()
            .mapToInt(incident -> seen.merge(incident.subject(), 1, Integer::sum))
            .toArray();
    int share =
        ranks.length <= USUAL_MOST
            ? USUAL_MOST
            : Math.max(1, IntStream.of(ranks).sorted().toArray()[USUAL_MOST] - 1);
    return IntStream.range(0, ranks.length)
        .filter(i -> ranks[i] <= share)
        .mapToObj(all::get)
        .toList();
  }

  List<Incident> incidents() {
    return listed;
  }

  Optional<Page.Findings> block(String title) {
    long failures = listed.stream().filter(incident -> incident.verdict() == Verdict.FAIL).count();
    List<Page.Finding> items = new ArrayList<>();
    for (Incident incident : listed) {
      String subject = TextEscaper.line(incident.subject().id());
      List<Map.Entry<String, String>> lines =
          new ArrayList<>(Marks.details(incident, MESSAGE_LINES, MESSAGE_WIDTH));
      lines.addAll(sources(incident));
      items.add(
          new Page.Finding(
              incident.verdict().label(),
              subject,
              TextEscaper.line(IncidentDetails.summary(incident, times)),
              "#lane=" + URLEncoder.encode(subject, UTF_8) + "&finding=" + marks.indexOf(incident),
              PageBuilder.fields(lines),
              items.isEmpty() || (failures <= MAX_OPEN && incident.verdict() == Verdict.FAIL)));
    }
    String shown = items.size() < total ? " (" + items.size() + " of " + total + ")" : "";
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(new Page.Findings(title + shown, items));
  }

  private static List<Map.Entry<String, String>> sources(Incident incident) {
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    Marks.sources(incident)
        .forEach(
            source -> lines.add(Map.entry(lines.isEmpty() ? Marks.SOURCE : "", source.toString())));
    return lines;
  }
}
