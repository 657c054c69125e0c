package io.holdfast.report.data;

import io.holdfast.evidence.Warning;
import io.holdfast.judge.Coincidence;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes a check as JUnit XML, with a case for each result. It fails whenever the check does. */
public final class Junit {

  private static final String FAILURE = "failure";
  private static final String SKIPPED = "skipped";
  private static final String OUTPUT = "system-out";

  /** {@code element} is the case's one child, or null if it has none. */
  private record TestCase(
      String name, String className, @Nullable String element, String message, List<String> body) {}

  private record Suite(int run, String name) {
    static final Suite DEFAULT = new Suite(0, "holdfast");
  }

  private Junit() {}

  public static void write(CheckReport report, ReportOptions options, Writer out)
      throws IOException {
    List<TestCase> cases = new ArrayList<>();
    Outcome.Answer answer = report.outcome().answer();
    if (answer == Outcome.Answer.ERROR
        || answer == Outcome.Answer.UNKNOWN
        || report.recording().isDamaged()) {
      // Sippy and ci-tools do not know <error>, and would count it as a pass.
      String detail = StringUtils.defaultIfEmpty(report.outcome().reason(), "an input is damaged");
      List<String> warnings = report.warnings().stream().map(Warning::toString).toList();
      cases.add(new TestCase("the inputs can be judged", "holdfast", FAILURE, detail, warnings));
    }
    if (answer == Outcome.Answer.FAIL && !report.outcome().reason().isEmpty()) {
      cases.add(
          0,
          new TestCase(
              "the watched command succeeds",
              "holdfast",
              FAILURE,
              report.outcome().reason(),
              List.of()));
    }
    Map<Suite, List<TestCase>> suites =
        new TreeMap<>(Comparator.comparingInt(Suite::run).thenComparing(Suite::name));
    for (Result result : report.results()) {
      suites
          .computeIfAbsent(suite(result, report.recording()), key -> new ArrayList<>())
          .addAll(cases(result, report, options));
    }
    if (!cases.isEmpty() || suites.isEmpty()) {
      suites.computeIfAbsent(Suite.DEFAULT, key -> new ArrayList<>()).addAll(0, cases);
    }
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      if (suites.size() > 1) {
        xml.writeStartElement("testsuites");
      }
      for (Map.Entry<Suite, List<TestCase>> suite : suites.entrySet()) {
        suite(suite.getKey().name(), suite.getValue(), xml);
      }
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException io ? io : new IOException(e);
    }
    out.write("\n");
  }

  private static List<TestCase> cases(Result result, CheckReport report, ReportOptions options) {
    String name = result.name(report.recording().knowledge());
    String id = result.rule().id();
    TimeFormatter times = new TimeFormatter(report.recording());
    List<String> body = new ArrayList<>();
    if (!result.violations().isEmpty()) {
      Stream.of(result.rule().title(), result.rule().why())
          .filter(text -> !text.isEmpty())
          .forEach(body::add);
      options.listed(result.violations()).forEach(violation -> body.add(line(violation, times)));
    }
    TestCase failed = new TestCase(name, id, FAILURE, result.detail(), body);
    TestCase passed = new TestCase(name, id, body.isEmpty() ? null : OUTPUT, "", body);
    if (report.gate().fails(result.verdict())) {
      return List.of(failed);
    }
    return switch (result.verdict()) {
      case UNKNOWN ->
          List.of(new TestCase(name, id, SKIPPED, "cannot tell: " + result.detail(), List.of()));
      case SKIPPED -> List.of(new TestCase(name, id, SKIPPED, result.detail(), List.of()));
      case EXCEPTED ->
          options.junitFlakes()
              ? List.of(failed, new TestCase(name, id, null, "", List.of()))
              : List.of(passed);
      case FAIL, WARN, PASS -> List.of(passed);
    };
  }

  /** A rule that names a suite gets one per monitor run, with "-upgrade" if the run has one. */
  private static Suite suite(Result result, Recording recording) {
    Integer run = result.monitorRun();
    if (result.rule().suite() == null || run == null) {
      return Suite.DEFAULT;
    }
    Span span = recording.window(Names.MONITORED).parts().get(run - 1).span();
    return new Suite(run, result.rule().suite() + (recording.upgradesIn(span) ? "-upgrade" : ""));
  }

  private static String line(Violation violation, TimeFormatter times) {
    return Phrases.join(
        "; ",
        violation.what() + " " + times.when(violation),
        violation.reason(),
        violation.message(),
        violation.loop() == null ? null : Phrases.loop(violation.loop()),
        violation.coincidences().stream().map(Coincidence::text).collect(Collectors.joining("; ")),
        violation.note(),
        violation.source() == null ? null : "at " + violation.source(),
        violation.isExcepted()
            ? "excepted by " + Phrases.exceptions(violation.exceptions())
            : null);
  }

  private static void suite(String name, List<TestCase> cases, XMLStreamWriter xml)
      throws XMLStreamException {
    Function<String, String> count =
        element ->
            String.valueOf(cases.stream().filter(test -> element.equals(test.element())).count());
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", TextEscaper.line(name));
    xml.writeAttribute("tests", String.valueOf(cases.size()));
    xml.writeAttribute("failures", count.apply(FAILURE));
    xml.writeAttribute("errors", "0");
    xml.writeAttribute("skipped", count.apply(SKIPPED));
    for (TestCase test : cases) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("name", TextEscaper.line(test.name()));
      xml.writeAttribute("classname", test.className());
      if (test.element() != null) {
        xml.writeStartElement(test.element());
        if (!test.message().isEmpty()) {
          xml.writeAttribute("message", TextEscaper.line(test.message()));
        }
        xml.writeCharacters(
            test.body().stream().map(TextEscaper::line).collect(Collectors.joining("\n")));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndElement();
  }
}
