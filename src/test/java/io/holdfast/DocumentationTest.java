package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.timeline.SignalDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The README and the docs say what the product does. */
class DocumentationTest extends InScratch {
  @Test
  void theReadmeShowsTheSamplesRealOutput() throws IOException {
    Run run = Run.of("check", "samples/packageserver-blip");
    assertEquals(1, run.exit());
    assertTrue(Files.readString(Path.of("README.md")).contains(run.out()), run.out());
  }

  @Test
  void theCleanSamplePassesEveryGate() {
    assertEquals(
        0,
        Run.of(
                "check",
                "samples/clean-upgrade",
                "--fail-on",
                "warn",
                "--require",
                "co-quiet-during-mco")
            .exit());
  }

  @Test
  void everyRuleFileInTheDocsLoads() throws IOException {
    List<String> files =
        Pattern.compile("(?s)```yaml\n(version: 1\n.*?)```")
            .matcher(Files.readString(Path.of("docs/rules.md")))
            .results()
            .map(found -> found.group(1))
            .toList();
    assertFalse(files.isEmpty());
    for (String file : files) {
      assertEquals(
          "", Run.of("check", "samples/clean-upgrade", "--rules", write("rules.yaml", file)).err());
    }
  }

  @Test
  void everyOptionAndEveryBuiltInRuleIsDocumented() throws IOException {
    String options =
        Files.readString(Path.of("docs/command-line.md"))
            + Files.readString(Path.of("docs/replay.md"))
            + Files.readString(Path.of("docs/fleet.md"));
    for (String command : List.of("check", "timeline", "explain", "replay", "fleet")) {
      Pattern.compile("--[a-z-]+")
          .matcher(Run.of(command, "--help").out())
          .results()
          .forEach(found -> assertTrue(options.contains(found.group()), found.group()));
    }
    String rules = Files.readString(Path.of("docs/built-in-rules.md"));
    RuleLoader.load(
            new RuleLoader.Choice(
                List.of("default", "extended"), List.of(), List.of(), List.of(), false),
            OpenShiftKnowledge.builtIn())
        .rules()
        .forEach(rule -> assertTrue(rules.contains("`" + rule.id() + "`"), rule.id()));
  }

  @Test
  void theTableOfDerivedSignalsIsThatOfTheDataFile() throws IOException {
    List<String> documented =
        Files.readAllLines(Path.of("docs/evidence.md")).stream()
            .dropWhile(line -> !line.equals("| Signal | Of | Values | Meaning |"))
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .toList();
    List<String> declared =
        SignalDefinition.signalNames().stream()
            .map(SignalDefinition::of)
            .filter(SignalDefinition::derived)
            .map(DocumentationTest::row)
            .toList();
    assertEquals(declared, documented);
  }

  private static String row(SignalDefinition signal) {
    String values =
        signal.type() == SignalDefinition.Type.NUMBER
            ? "A number, or `None`"
            : "`" + String.join("`, `", signal.values()) + "`";
    return "| `%s` | %s | %s | %s |"
        .formatted(signal.name(), String.join(", ", signal.kinds()), values, signal.meaning());
  }

  @Test
  void theManualShowsTheSamplesRealExplanation() throws IOException {
    Run run = Run.of("explain", "samples/must-gather");
    assertTrue(Files.readString(Path.of("docs/explain.md")).contains(run.out()), run.out());
  }

  @ParameterizedTest
  @CsvSource({
    "olm-disruption-before, 1, csv-steady-in-disruption, 'was evicted from master-1, which was"
        + " draining'",
    "olm-disruption-real-failure, 1, csv-healthy-at-capture, ImagePullBackOff",
    "olm-loop-before, 1, csv-no-hot-loop, field is immutable",
    "olmv1-success-before, 1, olmv1-succeeded-after-probes, ProbeFailure",
    "olm-disruption-after, 0, csv-steady-in-disruption, PASS",
    "olm-loop-after, 0, csv-no-hot-loop, PASS",
    "olmv1-success-after, 0, olmv1-succeeded-after-probes, PASS"
  })
  void theOlmSamplesNameTheirCause(String sample, int exit, String rule, String cause) {
    Run run = Run.of("check", "samples/" + sample, "--only", rule);
    assertEquals(exit, run.exit());
    assertTrue(run.out().contains(cause), run.out());
    assertEquals(exit, Run.of("check", "samples/" + sample).exit());
  }

  @Test
  void theRealFailureIsNotAttributedToDisruption() {
    assertEquals(
        "",
        Run.check("samples/olm-disruption-real-failure", "--only", "*-in-disruption")
            .subjects("fail"));
  }

  @Test
  void theTutorialsCommandsPrintWhatItShows() throws IOException {
    String page = Files.readString(Path.of("docs/guides/write-a-rule.md"));
    Pattern.compile("(?s)`([\\w.]+)`:\n\n```yaml\n(.*?)```")
        .matcher(page)
        .results()
        .forEach(file -> write(file.group(1), file.group(2)));
    List<MatchResult> commands =
        Pattern.compile("(?s)```console\n\\$ holdfast ([^\n]*)\n(.*?)```")
            .matcher(page)
            .results()
            .toList();
    assertEquals(4, commands.size());
    for (MatchResult command : commands) {
      Run run =
          Run.of(
              Stream.of(command.group(1).split(" ", -1))
                  .map(word -> word.endsWith(".yaml") ? folder.resolve(word).toString() : word)
                  .toList());
      assertEquals(command.group(2), run.err() + run.out().replace(folder + "/", ""));
    }
  }
}
