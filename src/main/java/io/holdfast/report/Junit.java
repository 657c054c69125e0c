package io.holdfast.report;

import io.holdfast.judge.Coincidence;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Warning;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** A check as one JUnit suite, with a case for each result. It fails whenever the check does. */
final class Junit {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w++)\\}");
  private static final String FAILURE = "failure";
  private static final String ERROR = "error";
  private static final String SKIPPED = "skipped";
  private static final String OUTPUT = "system-out";

  /** {@code element} is the case's one child, or null if it has none. */
  private record TestCase(
      String name, String className, @Nullable String element, String message, List<String> body) {}

  private Junit() {}

  static void write(CheckReport report, Style style, Writer out) throws IOException {
    List<TestCase> cases = new ArrayList<>();
    Outcome.Answer answer = report.outcome().answer();
    if (answer == Outcome.Answer.ERROR
        || answer == Outcome.Answer.UNKNOWN
        || report.recording().isDamaged()) {
      String cause =
          report.outcome().cause().isEmpty() ? "an input is damaged" : report.outcome().cause();
      cases.add(
          new TestCase(
              "the inputs can be judged",
              "holdfast",
              ERROR,
              cause,
              report.warnings().stream().map(Warning::toString).toList()));
    }
    report.results().forEach(result -> cases.addAll(cases(result, report, style)));
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      suite("holdfast", cases, xml);
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException io ? io : new IOException(e);
    }
    out.write("\n");
  }

  private static List<TestCase> cases(Result result, CheckReport report, Style style) {
    String name = name(result, report.recording().knowledge());
    String id = result.rule().id();
    Words words = new Words(report.recording().yearKnown());
    List<String> body = new ArrayList<>();
    if (!result.violations().isEmpty()) {
      Stream.of(result.rule().title(), result.rule().why())
          .filter(text -> !text.isEmpty())
          .forEach(body::add);
      style.listed(result).forEach(violation -> body.add(line(violation, words)));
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
          style.junitFlakes()
              ? List.of(failed, new TestCase(name, id, null, "", List.of()))
              : List.of(passed);
      case FAIL, WARN, PASS -> List.of(passed);
    };
  }

  private static String name(Result result, Knowledge knowledge) {
    Optional<Subject> subject = Optional.ofNullable(result.subject());
    Map<String, String> values =
        Map.of(
            "rule", result.rule().id(),
            "title", result.rule().title(),
            "subject", subject.map(Subject::id).orElse(""),
            "kind", subject.map(s -> s.kind().apiName()).orElse(""),
            "namespace", subject.map(Subject::namespace).orElse(""),
            "name", subject.map(Subject::name).orElse(""),
            "component",
                subject
                    .flatMap(knowledge::operator)
                    .map(Knowledge.Operator::component)
                    .orElse("Unknown"));
    return PLACEHOLDER
        .matcher(result.rule().testName())
        .replaceAll(
            found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())))
        .strip();
  }

  private static String line(Violation violation, Words words) {
    return Stream.of(
            violation.what() + " " + words.when(violation),
            violation.reason(),
            violation.message(),
            violation.loop() == null ? null : Words.loop(violation.loop()),
            violation.context().stream().map(Coincidence::text).collect(Collectors.joining("; ")),
            violation.note(),
            violation.source() == null ? null : "at " + violation.source(),
            violation.isExcepted()
                ? "excepted by "
                    + violation.exceptions().stream()
                        .map(Words::ticket)
                        .collect(Collectors.joining(", "))
                : null)
        .filter(part -> part != null && !part.isEmpty())
        .collect(Collectors.joining("; "));
  }

  private static void suite(String name, List<TestCase> cases, XMLStreamWriter xml)
      throws XMLStreamException {
    Function<String, String> count =
        element ->
            String.valueOf(cases.stream().filter(one -> element.equals(one.element())).count());
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", name);
    xml.writeAttribute("tests", String.valueOf(cases.size()));
    xml.writeAttribute("failures", count.apply(FAILURE));
    xml.writeAttribute("errors", count.apply(ERROR));
    xml.writeAttribute("skipped", count.apply(SKIPPED));
    for (TestCase one : cases) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("name", Safe.line(one.name()));
      xml.writeAttribute("classname", one.className());
      if (one.element() != null) {
        xml.writeStartElement(one.element());
        if (!one.message().isEmpty()) {
          xml.writeAttribute("message", Safe.line(one.message()));
        }
        xml.writeCharacters(one.body().stream().map(Safe::line).collect(Collectors.joining("\n")));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndElement();
  }
}
