package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.timeline.Observation.SuiteRun;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** openshift/origin's own verdicts on its operator tests, which are kept only to compare with. */
final class OriginJunit implements Format {
  private static final Pattern OPERATOR_TEST =
      Pattern.compile(
          "\\] (clusteroperator/\\S+ (should|must) |cluster version should not report"
              + " Failing=Unknown)");

  @Override
  public boolean accepts(Candidate file) {
    return file.entry().name().startsWith("e2e-monitor-tests")
        && file.head().contains("<testsuite");
  }

  @Override
  public void read(Content content, Findings findings) {
    findings.format("origin-junit");
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    Map<String, String> verdicts = new TreeMap<>();
    boolean upgrade = false;
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(content.text());
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          String name = Objects.toString(xml.getAttributeValue(null, "name"), "");
          upgrade |= xml.getLocalName().equals("testsuite") && name.endsWith("-upgrade");
          if (xml.getLocalName().equals("testcase") && OPERATOR_TEST.matcher(name).find()) {
            verdicts.merge(name, verdict(xml), OriginJunit::together);
          }
        }
      }
    } catch (XMLStreamException e) {
      // No verdict of ours rests on this file.
      findings.warn(
          "origin-unreadable",
          e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber()),
          "origin's JUnit is not valid XML, so it is not compared");
      findings.add(new SuiteRun(null, upgrade, Map.of(), findings.source(0)));
      return;
    }
    if (!verdicts.isEmpty()) {
      findings.add(
          new SuiteRun(FileNames.stamp(findings.entry()), upgrade, verdicts, findings.source(0)));
    }
  }

  private static String verdict(XMLStreamReader xml) throws XMLStreamException {
    String verdict = "pass";
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("testcase")) {
      if (xml.isStartElement() && List.of("failure", "skipped").contains(xml.getLocalName())) {
        verdict = xml.getLocalName().substring(0, 4);
      }
    }
    return verdict;
  }

  /** A failed and a passed case of one name are a flake. */
  private static String together(String one, String other) {
    return one.equals(other) || other.equals("skip") ? one : one.equals("skip") ? other : "flake";
  }
}
