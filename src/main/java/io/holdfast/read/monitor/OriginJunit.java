package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.LongScalars;
import io.holdfast.read.job.JobJunit;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.source.Content;
import io.holdfast.source.Limit;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads a JUnit file for origin's verdicts on operators, its failures, and the evidence they quote.
 */
public final class OriginJunit implements FormatReader {
  private static final Pattern START =
      Pattern.compile(
          "\\s*+(?:<\\?xml[^>]*+>\\s*+|<!--.*?-->\\s*+|<!DOCTYPE[^>]*+>\\s*+)*+<testsuites?[\\s>]",
          Pattern.DOTALL);
  private static final Pattern OPERATOR_TEST =
      Pattern.compile(
          "\\] (clusteroperator/\\S+ (should|must) |cluster version should not report"
              + " Failing=Unknown)");
  private static final Pattern OPERATOR = Pattern.compile("clusteroperator/(\\S++)");
  private static final Pattern MONITOR_TESTS_FILE = Pattern.compile("e2e-monitor-tests.*");
  private static final List<String> TEXTS = List.of("failure", "error", "system-out");

  @Override
  public boolean accepts(InputFile file) {
    return START.matcher(file.head()).lookingAt();
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) {
    builder.format(InputFormat.ORIGIN_JUNIT);
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Java counts each "&lt;" against these limits, and with no DTD no entity can grow.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    Suite suite = new Suite(builder);
    try {
      suite.read(
          factory.createXMLStreamReader(
              new EndTrackingReader(
                  content.text(),
                  length ->
                      builder.limits().require(Limit.SCALAR, length, builder.entry().path()))));
      suite.job.finish();
    } catch (XMLStreamException e) {
      if (suite.isFromOrigin()
          || MONITOR_TESTS_FILE.matcher(builder.entry().name()).matches()
          || builder.entry().named()) {
        builder.damaged(
            e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber()),
            "the JUnit is cut short, or is not valid XML");
      }
    }
    suite.finish();
  }

  /** The tests of one file. */
  private static final class Suite {
    private final EvidenceBuilder builder;
    private final JunitQuotes quotes;
    private final JobJunit job;
    private final Map<String, String> verdicts = new TreeMap<>();
    private final Map<String, JunitQuotes.Failure> failures = new TreeMap<>();
    private boolean upgrade;
    private String suiteName = "";

    Suite(EvidenceBuilder builder) {
      this.builder = builder;
      this.quotes = new JunitQuotes(builder);
      this.job = new JobJunit(builder);
    }

    boolean isFromOrigin() {
      return upgrade
          || verdicts.keySet().stream().anyMatch(this::isOperatorTest)
          || !failures.isEmpty()
          || !quotes.isEmpty();
    }

    void read(XMLStreamReader xml) throws XMLStreamException {
      boolean inUpgradeSuite = false;
      while (xml.hasNext()) {
        if (xml.next() != XMLStreamConstants.START_ELEMENT) {
          continue;
        }
        String name = Objects.toString(xml.getAttributeValue(null, "name"), "");
        if (xml.getLocalName().equals("testsuite")) {
          suiteName = name;
          quotes.suiteStarted(xml.getAttributeValue(null, "timestamp"));
          inUpgradeSuite = name.equals(builder.knowledge().origin().upgradeSuite());
        } else if (xml.getLocalName().equals("testcase") && !isFromHoldfast(xml)) {
          upgrade |= inUpgradeSuite;
          testCase(name, xml);
        }
      }
    }

    /**
     * holdfast's own report for {@code --rules origin} has origin's test names, with a rule's id as
     * the class.
     */
    private boolean isFromHoldfast(XMLStreamReader xml) {
      return !MONITOR_TESTS_FILE.matcher(builder.entry().name()).matches()
          && Objects.toString(xml.getAttributeValue(null, "classname"), "")
              .matches("(origin|co|cvo|csv|alert)-[a-z-]++|holdfast");
    }

    private boolean isOperatorTest(String name) {
      return OPERATOR_TEST.matcher(name).find()
          || !builder.knowledge().origin().rulesOf(name).isEmpty();
    }

    private void testCase(String name, XMLStreamReader xml) throws XMLStreamException {
      boolean judged = isOperatorTest(name) || builder.knowledge().origin().isHealthTest(name);
      String verdict = "pass";
      String className = Objects.toString(xml.getAttributeValue(null, "classname"), "");
      boolean informing = "informing".equals(xml.getAttributeValue(null, "lifecycle"));
      while (xml.next() != XMLStreamConstants.END_ELEMENT
          || !xml.getLocalName().equals("testcase")) {
        String element = xml.isStartElement() ? xml.getLocalName() : "";
        if (element.equals("skipped")) {
          verdict = "skip";
        } else if (TEXTS.contains(element)) {
          boolean failed = !element.equals("system-out");
          verdict = failed ? "fail" : verdict;
          int line = Math.max(0, xml.getLocation().getLineNumber());
          String text = text(xml, line, failed && !judged);
          JunitQuotes.Failure failure = quotes.add(text, line);
          if (failed) {
            job.failed(suiteName, className, name, text, informing, line);
          } else {
            job.output(text);
          }
          if (failed && judged) {
            failures.putIfAbsent(name, failure);
          }
        }
      }
      if (verdict.equals("pass")) {
        job.passed(suiteName, className, name);
      }
      if (judged) {
        verdicts.merge(name, verdict, Suite::mergeVerdicts);
      }
    }

    /** What was read of a text counts even if the file ends in it. */
    private String text(XMLStreamReader xml, int line, boolean unknownTest)
        throws XMLStreamException {
      String message = Objects.toString(xml.getAttributeValue(null, "message"), "");
      StringBuilder text = new StringBuilder();
      long length = 0;
      try {
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
          if (xml.hasText()) {
            length += xml.getTextLength();
            builder.limits().require(Limit.SCALAR, length, builder.entry().path());
            if (LongScalars.fitsInHeap(length)) {
              text.append(xml.getText());
            }
          }
        }
      } catch (XMLStreamException e) {
        quotes.add(text.substring(0, text.lastIndexOf("\n") + 1), line);
        throw e;
      }
      if (!LongScalars.fitsInHeap(length)) {
        throw new CountedList.HeapExhaustedError();
      }
      if (unknownTest
          && !DumpLayout.isOutputOfJobStep(builder.entry())
          && !MONITOR_TESTS_FILE.matcher(builder.entry().name()).matches()) {
        text.toString()
            .lines()
            .filter(EvidenceDetector::isUnhealthyRow)
            .findFirst()
            .ifPresent(row -> EvidenceDetector.reportUnread(row, line, builder));
      }
      return text.toString().isBlank() ? message : text.toString();
    }

    /** A failed and a passed case of one name are a flake. */
    private static String mergeVerdicts(String one, String other) {
      return one.equals(other) || other.equals("skip") ? one : one.equals("skip") ? other : "flake";
    }

    void finish() {
      if (isFromOrigin() || MONITOR_TESTS_FILE.matcher(builder.entry().name()).matches()) {
        quotes.addOccurrences();
      }
      if (!isFromOrigin()) {
        return;
      }
      EvidenceBuilder part = quotes.finish();
      // In a file that is cut, the passed case of a flake may be among what is lost.
      failures.forEach(
          (name, failure) -> {
            if ("fail".equals(verdicts.get(name))
                && (!builder.isDamaged() || !failure.causes().isEmpty())) {
              Matcher operator = OPERATOR.matcher(name);
              Subject subject =
                  operator.find() ? Subject.operator(operator.group(1)) : Subject.CLUSTER_VERSION;
              List<Instant> times = failure.causes().stream().map(quotes::timeOf).toList();
              FileLocation source = builder.source(failure.line());
              part.add(new TestFailure(subject, name, failure.summary(), times, source));
            }
          });
      verdicts
          .keySet()
          .removeIf(name -> builder.isDamaged() || !OPERATOR_TEST.matcher(name).find());
      part.add(quotes.suiteRun(upgrade, verdicts));
    }
  }
}
