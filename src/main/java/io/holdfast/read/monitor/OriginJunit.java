package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.source.Content;
import io.holdfast.source.Limit;
import io.holdfast.timeline.Subject;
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

/** A JUnit file: origin's verdicts on operators, its hard failures, and what its texts quote. */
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
  private static final Pattern FILE = Pattern.compile("e2e-monitor-tests.*");
  private static final List<String> TEXTS = List.of("failure", "error", "system-out");

  @Override
  public boolean accepts(InputFile file) {
    return START.matcher(file.head()).lookingAt();
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) {
    findings.format(InputFormat.ORIGIN_JUNIT);
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Java counts each "&lt;" against these limits, and with no DTD no entity can grow.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    Suite suite = new Suite(findings);
    try {
      suite.read(factory.createXMLStreamReader(content.text()));
    } catch (XMLStreamException e) {
      if (suite.isOfOrigin()
          || FILE.matcher(findings.entry().name()).matches()
          || findings.entry().named()) {
        findings.damaged(
            e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber()),
            "the JUnit is cut short, or is not valid XML");
      }
    }
    suite.finish();
  }

  /** The tests of one file. */
  private static final class Suite {
    private final EvidenceBuilder findings;
    private final JunitQuotes quotes;
    private final Map<String, String> verdicts = new TreeMap<>();
    private final Map<String, JunitQuotes.Failure> failures = new TreeMap<>();
    private boolean upgrade;

    Suite(EvidenceBuilder findings) {
      this.findings = findings;
      this.quotes = new JunitQuotes(findings);
    }

    boolean isOfOrigin() {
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
          inUpgradeSuite = name.equals(findings.knowledge().origin().upgradeSuite());
        } else if (xml.getLocalName().equals("testcase") && !isOurs(xml)) {
          upgrade |= inUpgradeSuite;
          testCase(name, xml);
        }
      }
    }

    /** A report of {@code --rules origin} has origin's names, and its rule's id as the class. */
    private boolean isOurs(XMLStreamReader xml) {
      return !FILE.matcher(findings.entry().name()).matches()
          && Objects.toString(xml.getAttributeValue(null, "classname"), "")
              .matches("(origin|co|cvo|csv|alert)-[a-z-]++|holdfast");
    }

    private boolean isOperatorTest(String name) {
      return OPERATOR_TEST.matcher(name).find()
          || !findings.knowledge().origin().rulesOf(name).isEmpty();
    }

    private void testCase(String name, XMLStreamReader xml) throws XMLStreamException {
      boolean judged = isOperatorTest(name) || findings.knowledge().origin().isOfHealth(name);
      String verdict = "pass";
      while (xml.next() != XMLStreamConstants.END_ELEMENT
          || !xml.getLocalName().equals("testcase")) {
        String element = xml.isStartElement() ? xml.getLocalName() : "";
        if (element.equals("skipped")) {
          verdict = "skip";
        } else if (TEXTS.contains(element)) {
          boolean failed = !element.equals("system-out");
          verdict = failed ? "fail" : verdict;
          JunitQuotes.Failure failure = text(xml, failed && !judged);
          if (failed && judged) {
            failures.putIfAbsent(name, failure);
          }
        }
      }
      if (judged) {
        verdicts.merge(name, verdict, Suite::together);
      }
    }

    /** What was read of a text counts even if the file ends in it. */
    private JunitQuotes.Failure text(XMLStreamReader xml, boolean ofUnknownTest)
        throws XMLStreamException {
      int line = Math.max(0, xml.getLocation().getLineNumber());
      String message = Objects.toString(xml.getAttributeValue(null, "message"), "");
      StringBuilder text = new StringBuilder();
      try {
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
          if (xml.hasText()) {
            text.append(xml.getText());
            findings.budget().require(Limit.SCALAR, text.length(), findings.entry().path());
          }
        }
      } catch (XMLStreamException e) {
        quotes.add(text.substring(0, text.lastIndexOf("\n") + 1), line);
        throw e;
      }
      if (ofUnknownTest
          && !DumpLayout.isOutputOfJobStep(findings.entry())
          && !FILE.matcher(findings.entry().name()).matches()) {
        text.toString()
            .lines()
            .filter(EvidenceDetector::ofUnhealthyRow)
            .findFirst()
            .ifPresent(row -> EvidenceDetector.report(row, line, findings));
      }
      return quotes.add(text.toString().isBlank() ? message : text.toString(), line);
    }

    /** A failed and a passed case of one name are a flake. */
    private static String together(String one, String other) {
      return one.equals(other) || other.equals("skip") ? one : one.equals("skip") ? other : "flake";
    }

    void finish() {
      if (!isOfOrigin()) {
        return;
      }
      EvidenceBuilder into = quotes.finish();
      // In a file that is cut, the passed case of a flake may be among what is lost.
      failures.forEach(
          (name, failure) -> {
            if ("fail".equals(verdicts.get(name))
                && (!findings.isDamaged() || !failure.causes().isEmpty())) {
              Matcher operator = OPERATOR.matcher(name);
              into.add(
                  new TestFailure(
                      operator.find()
                          ? Subject.operator(operator.group(1))
                          : Subject.CLUSTER_VERSION,
                      name,
                      failure.summary(),
                      failure.causes().stream().map(quotes::timeOf).toList(),
                      findings.source(failure.line())));
            }
          });
      verdicts
          .keySet()
          .removeIf(name -> findings.isDamaged() || !OPERATOR_TEST.matcher(name).find());
      into.add(
          new SuiteRun(
              FileNames.stamp(findings.entry()),
              upgrade,
              verdicts,
              quotes.upgradeFrom(),
              quotes.upgradeTo(),
              findings.source(0)));
    }
  }
}
