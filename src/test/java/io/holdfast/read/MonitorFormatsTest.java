package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same cluster history gives the same verdicts in every format that can hold it. */
class MonitorFormatsTest extends InScratch {
  private static final String QUIET = "co-quiet-during-mco";

  private static FakeMonitor monitor() {
    return FakeMonitor.upgrade()
        .abnormalSpan("dns", "Progressing=True", "Rolling Out", "70m", "70m14s")
        .abnormalSpan("console", "Available=False", "A_Error::B", "20m", "20m")
        .abnormalSpan("storage", "Degraded=True", "", "95m", null);
  }

  static Stream<Arguments> completeFormats() {
    FakeMonitor monitor = monitor();
    String items = monitor.intervals('C');
    return Stream.of(
        Arguments.of("generation A", monitor.intervals('A')),
        Arguments.of("generation B", monitor.intervals('B')),
        Arguments.of(
            "generation B, structured parts empty",
            monitor
                .intervals('B')
                .replaceAll("\"keys\":\\{[^}]*}", "\"keys\":null")
                .replaceAll("\"annotations\":\\{[^}]*}", "\"annotations\":null")),
        Arguments.of(
            "generation B, no source", monitor.intervals('B').replace("tempSource", "other")),
        Arguments.of(
            "repeated keys",
            items.replace("\"locator\":", "\"locator\":\"pod/decoy\",\"locator\":")),
        Arguments.of("an item a line", monitor.itemPerLine()),
        Arguments.of(
            "a bare array", items.substring(items.indexOf('['), items.lastIndexOf(']') + 1)),
        Arguments.of(
            "a chart page",
            "<html>\n<script>\nvar eventIntervals = " + items + "\nrender()</script></html>"),
        Arguments.of(
            "Sippy", items.replace("\n]}", "],\"jobRunURL\":\"https://prow.example.test/job/1\"}")),
        Arguments.of("a build log", monitor.buildLog()),
        Arguments.of(
            "a build log cut at the top",
            monitor.buildLog().substring(monitor.buildLog().indexOf("clusteroperator/dns"))),
        Arguments.of("a build log printed twice", monitor.buildLog().repeat(2)),
        Arguments.of(
            "a build log with CRLF and colours", monitor.buildLog().replace("\n", "\u001b[0m\r\n")),
        Arguments.of("a byte-order mark", "\ufeff" + items));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("completeFormats")
  void completeFormatsAgree(String name, String text) {
    Run expected = check(monitor());
    assertEquals(
        "clusteroperator/console clusteroperator/dns clusteroperator/storage",
        expected.subjects("fail"));
    assertEquals(
        expected.resultSummaries(), Run.check(write("any-name", text)).resultSummaries(), name);
    assertEquals(
        expected.resultSummaries(),
        Run.withInput(Scratch.gzip(text.getBytes(UTF_8)), "check", "--format", "json", "-")
            .resultSummaries(),
        name);
  }

  @Test
  void aViolationHasItsReasonMessageAndLine() {
    for (String text :
        List.of(
            monitor().intervals('A'),
            monitor().intervals('C'),
            monitor().buildLog(),
            monitor().textLines())) {
      JsonNode violation = Run.check(write("input", text)).violation(QUIET, "dns");
      assertEquals("Rolling Out", violation.get("reason").asText());
      assertEquals(
          "synthetic \"Progressing=True\"\nsecond line", violation.get("message").asText());
      assertEquals(14, violation.get("seconds").asInt());
      assertTrue(
          text.lines()
              .toList()
              .get(violation.get("source").get("line").asInt() - 1)
              .contains("Rolling Out"));
    }
  }

  @Test
  void spansAloneGiveTheFailuresAndAnInferredUpgrade() {
    Run run =
        Run.check(write("e2e-timelines_spyglass_20260301-100000.json", monitor().spansOnly()));
    assertEquals(check(monitor()).subjects("fail"), run.subjects("fail"));
    assertTrue(run.violation("co-not-degraded", "storage").get("openEnd").asBoolean());
    assertEquals("inferred", run.json().get("windows").get(1).get("basis").asText());
  }

  @Test
  void aGuessedSpanIsNoOutage() {
    String guess =
        FakeMonitor.upgrade()
            .abnormalSpan("storage", "Degraded=True", "Unknown", "0s", "30m")
            .spansOnly()
            .replace("synthetic \\\"Degraded=True\\\"\\nsecond line", "Unknown");
    assertEquals(
        "warn", Run.check(write("spans.json", guess)).verdict("co-not-degraded", "storage"));
  }

  @Test
  void textLinesAreAnExcerptWithNoYear() {
    Path lines = write("lines.txt", monitor().textLines());
    Run run = Run.check(lines);
    assertEquals(
        "clusteroperator/console clusteroperator/dns clusteroperator/storage",
        run.subjects("fail"));
    assertEquals("excerpt", run.all("inputs").get(0).get("status").asText());
    assertEquals("unknown", run.verdict("co-available", "dns"));
    assertEquals("unknown", run.verdict("co-healthy-at-capture", "storage"));
    assertEquals("false", run.fact("yearKnown"));
    assertFalse(Run.of("check", lines).out().contains("2000"));
    assertEquals(
        "2026-03-01T11:10:00Z",
        Run.check(lines, "--year", 2026).violation(QUIET, "dns").get("from").asText());
  }

  @Test
  void aYearComesFromTheFileNameOrFromOtherEvidence() {
    Path named = write("openshift-tests-monitor_20260301-100000.txt", monitor().textLines());
    assertEquals("true", Run.check(named).fact("yearKnown"));
    Run run =
        Run.check(
            write("lines.txt", monitor().textLines()),
            write("cv.yaml", Manifests.clusterVersion("4.21.0", "90m")));
    assertEquals("2026-03-01T11:10:00Z", run.violation(QUIET, "dns").get("from").asText());
  }

  @ParameterizedTest
  @CsvSource({
    "Dec 31, Jan 01, 2025, 2026-01-01T00:00:10Z",
    "Feb 28, Mar 01, 2025, 2025-03-01T00:00:10Z"
  })
  void yearlessLinesAcrossMidnightGetTheRightDates(
      String evening, String morning, int year, String end) {
    String lines =
        evening
            + " 23:59:50.000 E clusteroperator/dns changed Available to False: Down: gone\n"
            + morning
            + " 00:00:10.000 W clusteroperator/dns changed Available to True\n";
    JsonNode violation =
        Run.check(write("lines.txt", lines), "--year", year).violation("co-available", "dns");
    assertEquals(
        List.of("20", "Down", end),
        Stream.of("seconds", "reason", "to").map(field -> violation.get(field).asText()).toList());
  }

  @Test
  void nodeUpdatesComeFromSpansOrFromEvents() {
    FakeMonitor spans =
        monitor()
            .nodeStep("master-1", "Update", "69m", "75m")
            .nodeStep("master-1", "Drain", "69m", "71m");
    FakeMonitor events =
        monitor()
            .nodeEvent("master-1", "Cordon", "69m")
            .nodeEvent("master-1", "Reboot", "71m")
            .nodeEvent("master-1", "Starting", "75m");
    for (FakeMonitor monitor : List.of(spans, events)) {
      Run run = checkRule(monitor, "never: Progressing=True, while: node-update");
      assertEquals("clusteroperator/dns clusteroperator/machine-config", run.subjects("fail"));
      assertEquals("pass", run.verdict("r", "etcd"));
    }
    assertEquals(
        "unknown",
        Run.check(
                write("log", spans.buildLog()),
                "--rules",
                ruleFile("never: Progressing=True, while: node-update"))
            .verdict("r", "dns"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"it broke it broke", "it broke\n it broke\n", "it broke\n it broke"})
  void aSpanWhoseMessageComesTwiceIsStillOpen(String message) {
    String chart =
        FakeMonitor.monitored("0s", "99m")
            .abnormalSpan("dns", "Degraded=True", "X", "5m", "99m")
            .spansOnly()
            .replaceFirst(
                "\"synthetic \\\\\".*?second line\"",
                Matcher.quoteReplacement("\"" + message.replace("\n", "\\n") + "\""));
    JsonNode violation =
        Run.check(write("e2e-timelines_spyglass_20260301-100000.json", chart))
            .violation("co-healthy-at-capture", "dns");
    assertEquals(
        "it broke true", violation.get("message").asText() + " " + violation.get("openEnd"));
  }

  @ParameterizedTest
  @CsvSource({
    "Info, ComponentUnhealthy, InstallReady",
    "Warning, ComponentUnhealthy, Failed",
    "Warning, RequirementsNotMet, Failed",
    "Warning, TooManyOperatorGroups, Failed"
  })
  void theLevelOfACsvEventDecidesItsPhase(String level, String reason, String phase) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "9m")
            .event("clusterserviceversion", "w.v1", reason, "synthetic", "1m");
    for (String text :
        List.of(
            monitor.intervals('C').replace("{\"from\"", "{\"level\":\"" + level + "\",\"from\""),
            monitor.textLines().replace(" W ", " " + level.charAt(0) + " "))) {
      assertEquals(
          phase,
          Run.timeline(write("input", text)).changes("w.v1", "phase").get(0).get("value").asText());
    }
  }
}
