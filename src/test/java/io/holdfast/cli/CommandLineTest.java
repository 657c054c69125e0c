package io.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.report.prose.Terminal;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class CommandLineTest extends InScratch {
  private static final String BLIP = "samples/packageserver-blip";
  private static final String CLEAN = "samples/clean-upgrade";

  @ParameterizedTest
  @CsvSource({
    "--subject dns, 0",
    "--subject *packageserver, 1",
    "--subject nobody, 3",
    "--only co-available, 0",
    "--only nothing, 3",
    "--skip co-quiet-*, 0",
    "--until 2026-03-01T10:47:30Z, 0",
    "--until 2026-03-01T10:47:31Z, 1",
    "--since 2026-03-01T10:47:45Z, 0",
    "--since 2026-03-01T11:47:44+01:00, 1",
    "--since 2027-01-01, 3",
    "--fact topology=SingleReplica, 0",
    "--fact release=4.20, 0",
    "--fact release=4.20 --no-exceptions, 1",
    "--fact release=4.20 --without-exception old-packageserver-follows-nodes, 1",
    "--subject dns --no-assume --fail-on unknown, 1",
    "--subject dns --no-assume --require co-available, 3",
    "--subject dns --require co-available, 0",
    "--require co-availabel, 2",
    "--without-exception nope, 2",
    "--format pdf, 2",
    "--fail-on pass, 2",
    "--since noon, 2",
    "--year 26, 2",
    "--fact topology=three, 2",
    "--max-violations -1, 2",
    "--frmat json, 2",
    "--rules nowhere.yaml, 2",
    "--report nowhere/out.json, 2",
    "--report out.doc, 2"
  })
  void exitCodes(String options, int exit) {
    Run run = Run.of("check", BLIP, List.of(options.split(" ", -1)));
    assertEquals(exit, run.exit(), run.err());
    assertEquals(exit == 2 ? 1 : 0, run.err().lines().count(), run.err());
  }

  @Test
  void noCommandIsBadUsage() {
    assertEquals(
        List.of(2, 2, 0),
        List.of(Run.of().exit(), Run.of("check").exit(), Run.of("--help").exit()));
    assertTrue(Run.of("chek").err().contains("did you mean 'check'?"));
  }

  @Test
  void aWarningFailsOnlyWhenAsked() {
    Object[] rules = {"--rules", ruleFile("never: Progressing=True, severity: warning")};
    assertEquals("warn", Run.check(CLEAN, List.of(rules)).json().get("verdict").asText());
    assertEquals(
        List.of(0, 1),
        Stream.of("fail", "warn")
            .map(on -> Run.check(CLEAN, List.of(rules), "--fail-on", on).exit())
            .toList());
  }

  @Test
  void anExceptionFileAddsToTheDefaultSet() {
    Path file =
        write(
            "mine.yaml",
"""
version: 1
exceptions:
- {id: mine, rules: [co-quiet-during-mco], subjects: ['*packageserver'], ticket: DEMO-1}
""");
    Run run = Run.of("check", BLIP, "--exceptions", file);
    assertEquals(0, run.exit());
    assertTrue(run.out().contains("excepted by mine (DEMO-1)"), run.out());
  }

  @Test
  void untilMovesTheCaptureAndKeepsTheWholeEpisode() {
    Run run =
        check(
            FakeMonitor.upgrade().abnormalSpan("dns", "Degraded=True", "Why", "92m", "96m"),
            "--until",
            FakeMonitor.at("93m"));
    assertEquals(240, run.violation("co-healthy-at-capture", "dns").get("seconds").asInt());
  }

  @Test
  void violationsAreCappedWithTheUnexceptedFirst() {
    FakeMonitor monitor =
        FakeMonitor.upgrade().abnormalSpan("ingress", "Available=False", "Other", "80m", "81m");
    IntStream.range(1, 30)
        .forEach(
            minute ->
                monitor.abnormalSpan(
                    "ingress",
                    "Available=False",
                    "IngressUnavailable",
                    minute + "m",
                    minute + "m5s"));
    JsonNode result = check(monitor).result("co-available", "ingress");
    assertEquals(
        List.of(30, 20),
        List.of(result.get("violationCount").asInt(), result.get("violations").size()));
    assertEquals(
        List.of("Other"),
        check(monitor, "--max-violations", 1)
            .result("co-available", "ingress")
            .findValuesAsText("reason"));
  }

  @Test
  void anOutageIsReportedOnceWithTheRulesThatItBroke() {
    String text =
        Run.of(
                "check",
                write(
                    "in.json",
                    FakeMonitor.upgrade()
                        .abnormalSpan("dns", "Available=False", "Gone", "50m", null)
                        .intervals('C')))
            .out();
    assertEquals(
        1,
        text.lines().filter(line -> line.contains("Available=False for at least 50m")).count(),
        text);
    Stream.of("co-available:", "co-healthy-at-capture:", "alert-down (warning):")
        .forEach(rule -> assertTrue(text.contains(rule), text));
  }

  @Test
  void reportsAreWrittenBesideStandardOutputButNeverOverAnInput() throws IOException {
    Run run =
        Run.of(
            "check",
            BLIP,
            "--report",
            folder.resolve("a.json"),
            "--report",
            folder.resolve("a.txt"));
    assertEquals(run.out(), Files.readString(folder.resolve("a.txt")));
    assertEquals(Run.check(BLIP).out(), Files.readString(folder.resolve("a.json")));
    String intervals = FakeMonitor.upgrade().intervals('C');
    Path input = write("job/in.json", intervals);
    assertEquals(2, Run.of("check", input, "--report", input).exit());
    assertEquals(2, Run.of("check", input.getParent(), "--report", input).exit());
    assertEquals(intervals, Files.readString(input));
  }

  @Test
  void junitHasACaseForEachResultAndFlakesOnRequest() throws Exception {
    Element failing = xml(Run.of("check", BLIP, "--format", "junit")).getDocumentElement();
    assertEquals(
        List.of("1", String.valueOf(Run.check(BLIP).all("results").size())),
        List.of(failing.getAttribute("failures"), failing.getAttribute("tests")));
    Path rules =
        ruleFile(
            "for: {names: [dns]}, never: Progressing=True, testName: '[bz-{component}] {subject}"
                + " rests'",
            "ticket: DEMO-1");
    assertEquals(
        0,
        xml(Run.of("check", CLEAN, "--rules", rules, "--format", "junit"))
            .getElementsByTagName("failure")
            .getLength());
    Run flaky = Run.of("check", CLEAN, "--rules", rules, "--format", "junit", "--junit-flakes");
    assertEquals(
        2,
        flaky
            .out()
            .lines()
            .filter(line -> line.contains("name=\"[bz-DNS] clusteroperator/dns rests\""))
            .count());
    assertEquals(
        List.of(0, 1),
        List.of(flaky.exit(), xml(flaky).getElementsByTagName("failure").getLength()));
    assertEquals(
        "1",
        xml(Run.of("check", "nowhere", "--format", "junit"))
            .getDocumentElement()
            .getAttribute("failures"));
  }

  @Test
  void textFromARecordingStaysText() throws Exception {
    String nasty = "\u001b[31m<b>]]></failure>\u202e\u009b\u0000&";
    Path input =
        write(
            "in.json",
            FakeMonitor.upgrade()
                .change("dns" + nasty, "Degraded=True", nasty, nasty, "5m")
                .intervals('C'));
    for (String command :
        List.of("check text", "check json", "check junit", "timeline text", "timeline json")) {
      String out =
          Run.of(
                  command.substring(0, command.indexOf(' ')),
                  input,
                  "--format",
                  command.substring(command.indexOf(' ') + 1))
              .out();
      assertTrue(out.chars().allMatch(c -> c == '\n' || (c >= ' ' && c < 0x7f)), command);
    }
    assertTrue(
        xml(Run.of("check", input, "--format", "junit"))
            .getDocumentElement()
            .getTextContent()
            .contains("<b>]]></failure>"));
    assertEquals(
        nasty,
        Run.check(input).violation("co-not-degraded", "dns" + nasty).get("message").asText());
  }

  @Test
  void colourNeedsATerminalAndNoObjection() {
    assertEquals(
        new Terminal(true, true, 132), Console.screen(true, 132, Map.of("LANG", "de_DE.UTF-8")));
    assertEquals(Terminal.PLAIN, Console.screen(false, 0, Map.of("LANG", "C.utf8")));
    assertEquals(
        new Terminal(false, false, 60),
        Console.screen(
            true, 132, Map.of("NO_COLOR", "1", "LC_ALL", "C", "LANG", "C.utf8", "COLUMNS", "60")));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Main.run(console(out, true), "check", BLIP);
    assertTrue(out.toString(UTF_8).startsWith("\u001b[1;31mFAIL"));
  }

  @ParameterizedTest
  @CsvSource({
    "Broken pipe, " + CLEAN + ", 0",
    "No space left on device, " + CLEAN + ", 2",
    "No space left on device, " + BLIP + ", 1"
  })
  void aFailedWriteKeepsAFailure(String cause, String input, int exit) {
    OutputStream failing =
        new FilterOutputStream(OutputStream.nullOutputStream()) {
          @Override
          public void flush() throws IOException {
            throw new IOException(cause);
          }
        };
    assertEquals(exit, Main.run(console(failing, false), "check", input));
  }

  @Test
  void aSavedTimelineKeepsWhatWasGivenAndTakesEveryOption() {
    Path saved =
        write(
            "saved.json",
            Run.of("timeline", BLIP, "--format", "json", "--fact", "platform=gcp").out());
    assertEquals(
        Run.check(BLIP, "--fact", "platform=gcp", "--no-assume"), Run.check(saved, "--no-assume"));
    assertEquals(Run.check(saved), Run.check(saved, BLIP));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check " + BLIP,
        "check --format json " + BLIP,
        "check " + BLIP + " - --format junit",
        "check a --format nothing",
        "check a --format",
        "check --format json",
        "check a --format json --format text"
      })
  void theShortCutPastTheOptionParserChangesNothing(String line) {
    List<String> args = List.of(line.split(" ", -1));
    assertEquals(Run.of(args.get(0), "--debug", args.subList(1, args.size())), Run.of(args));
  }

  @Test
  void timelineListsChangesInOrder() {
    List<String> lines =
        Run.of("timeline", BLIP, "--subject", "*packageserver", "--since", "2026-03-01T10:40:00Z")
            .out()
            .lines()
            .filter(line -> line.startsWith("2026"))
            .toList();
    assertEquals(2, lines.size());
    assertTrue(
        lines
            .get(0)
            .matches("2026-03-01 10:47:31 .*Progressing=True +Working toward 0.0.1-snapshot"),
        lines.get(0));
    assertEquals(3, Run.of("timeline", BLIP, "--subject", "nobody").exit());
  }

  private static Console console(OutputStream out, boolean colour) {
    return new Console(
        InputStream.nullInputStream(),
        out,
        new PrintWriter(new StringWriter()),
        new Terminal(colour, false, 100),
        false,
        Run.OFFLINE);
  }

  private static Document xml(Run run) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(run.out().getBytes(UTF_8)));
  }
}
