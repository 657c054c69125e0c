package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Reads a JUnit report as Prow does. */
public final class JunitReports {
  private JunitReports() {}

  public static List<Element> elements(Run run, String tag) throws Exception {
    NodeList all =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(run.out().getBytes(UTF_8)))
            .getElementsByTagName(tag);
    return IntStream.range(0, all.getLength()).mapToObj(i -> (Element) all.item(i)).toList();
  }

  /** pass, flake, fail or skip, by the test's name. */
  public static Map<String, String> verdicts(Run run) throws Exception {
    Map<String, String> verdicts = new TreeMap<>();
    for (Element test : elements(run, "testcase")) {
      String verdict =
          test.getElementsByTagName("failure").getLength() > 0
              ? "fail"
              : test.getElementsByTagName("skipped").getLength() > 0 ? "skip" : "pass";
      verdicts.merge(test.getAttribute("name"), verdict, (one, other) -> "flake");
    }
    return verdicts;
  }
}
