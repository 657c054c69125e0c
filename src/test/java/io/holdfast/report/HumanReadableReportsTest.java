package io.holdfast.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.cli.Console;
import io.holdfast.cli.Main;
import io.holdfast.report.prose.Terminal;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The terminal's charts, Markdown and CSV. */
class HumanReadableReportsTest extends InScratch {
  private static final String BLIP = "samples/packageserver-blip";

  private static String runOn(Terminal terminal, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Main.run(
        new Console(
            InputStream.nullInputStream(),
            out,
            new PrintWriter(new StringWriter()),
            terminal,
            false,
            Run.OFFLINE),
        args);
    return out.toString(UTF_8);
  }

  private static String line(String text, String start) {
    return text.lines()
        .filter(line -> line.stripLeading().startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 80, 200})
  void lanesFillTheWidthAndLoseNoBlip(int width) {
    String run =
        write(
                "in.json",
                FakeMonitor.upgrade()
                    .abnormalSpan("etcd", "Available=False", "Blip", "50m10s", "50m10s")
                    .intervals('C'))
            .toString();
    String ascii = runOn(new Terminal(false, false, width), "timeline", run);
    assertEquals(width, line(ascii, "etcd").length());
    assertTrue(line(ascii, "etcd").matches("etcd +\\.+X\\.+"), ascii);
    assertTrue(ascii.chars().allMatch(c -> c < 128));
    assertEquals(
        line(ascii, "etcd").indexOf('X'),
        line(runOn(new Terminal(false, true, width), "timeline", run), "etcd").indexOf('█'));
    assertTrue(
        line(Run.of("timeline", run, "--no-assume").out(), "etcd").matches("etcd +\\?+X\\?+"));
  }

  @Test
  void aFailureIsDrawnInsideItsWindow() {
    String text = Run.of("check", BLIP).out();
    assertEquals('=', line(text, "while").charAt(line(text, "subject").indexOf('#')));
    assertTrue(line(text, "while").matches(" +while +-+=+-+  machine-config Progressing=True"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"10:47:35", "2026-03-01T10:47:35Z", "2026-03-01 11:47:35+01:00"})
  void aroundListsAbnormalStatesAndChanges(String time) {
    String text = Run.of("timeline", BLIP, "--around", time, "--within", "30s").out();
    assertTrue(text.contains("At 2026-03-01 10:47:35") && text.contains("3 changes from"), text);
    assertTrue(line(text, "2026-03-01 10:33:00").matches(".* -14m35s +machine-config .*"), text);
    assertTrue(line(text, "2026-03-01 10:47:45").matches(".* \\+10s .*Progressing=False.*"), text);
    assertEquals(3, Run.timeline(BLIP, "--around", time, "--within", "30s").all("changes").size());
  }

  @ParameterizedTest
  @CsvSource({"noon, 2", "25:00, 2", "03:00, 2", "2020-01-01T00:00Z, 3"})
  void aroundNeedsATimeInTheRecording(String time, int exit) {
    assertEquals(exit, Run.of("timeline", BLIP, "--around", time).exit());
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "timeline", "replay --available-inertia 10s"})
  void markdownIsCutToFitAComment(String command) {
    FakeMonitor monitor = FakeMonitor.upgrade();
    for (int i = 0; i < 1500; i++) {
      monitor.change("op" + i, "Degraded=True", "Bad", "\u00e9<&>".repeat(100), "20m");
    }
    String text =
        Run.of(
                List.of(command.split(" ", -1)),
                write("in.json", monitor.intervals('C')),
                "--format",
                "markdown")
            .out();
    assertTrue(
        text.length() > 30_000 && text.getBytes(UTF_8).length < 60_000, "length " + text.length());
    assertTrue(text.startsWith("## ") && text.contains(" more. The JSON report has them all."));
    assertEquals(text.split("<details>", -1).length, text.split("</details>", -1).length);
  }

  @ParameterizedTest
  @CsvSource({
    "check, text",
    "check, markdown",
    "check, html",
    "timeline, text",
    "timeline, markdown",
    "timeline, html",
    "timeline, csv",
    "fleet, html",
    "fleet, markdown"
  })
  void textFromARecordingIsEscaped(String command, String format) {
    Path run =
        write(
            "in.json",
            FakeMonitor.upgrade()
                .change(
                    "<i>\u202ex",
                    "Degraded=True",
                    "=1+1",
                    "@A1 <img src=x> [a](b) \u001b[2J\u202e\u009b",
                    "20m")
                .intervals('C'));
    String text = Run.of(command, run, "--format", format).out();
    assertTrue(text.contains("u202ex"), text);
    assertFalse(Pattern.compile("[\u001b\u202e\u009b]").matcher(text).find());
    assertFalse(
        List.of("markdown", "html").contains(format)
            && (text.contains("<img") || text.contains("<i>")));
    assertFalse(format.equals("markdown") && text.contains("[a]("));
    assertFalse(format.equals("csv") && Pattern.compile("(?m)(^|,)\"?[=+@-]").matcher(text).find());
  }

  @Test
  void theCsvHasARowForEachChange() {
    String text =
        Run.of("timeline", BLIP, "--format", "csv", "--subject", "*packageserver")
            .out()
            .replace("\"", "");
    assertTrue(text.startsWith("subject,signal,value,at,until,reason,message,basis,source\n"));
    assertTrue(
        text.contains(
            "packageserver,Progressing,True,2026-03-01T10:47:31Z,2026-03-01T10:47:45Z,,Working"
                + " toward 0.0.1-snapshot,observed,"),
        text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "timeline", "fleet", "replay --csv-no-retry"})
  void noEvidenceStillGivesAPage(String command) {
    Run run =
        Run.of(
            List.of(command.split(" ", -1)),
            write("in.json", "{\"items\":[]}"),
            "--format",
            "html");
    assertEquals(3, run.exit());
    assertTrue(run.out().strip().endsWith("</html>"));
  }
}
