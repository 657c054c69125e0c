package io.holdfast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMetrics;
import io.holdfast.testing.FakeStorage;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every command in the docs and in a help text runs, with samples for the files that it names. */
class DocumentedCommandsTest extends InScratch {
  private static final String JOB = "samples/packageserver-blip";
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^\\s*|\\| )(?:\\./)?holdfast ([^#>\n]*)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
  private static final Pattern FILE = Pattern.compile("(?s)`([\\w.-]+)`:\n\n```\\w+\n(.*?)```");
  private static final Pattern COPY = Pattern.compile("(?m)^  cp -r (\\S+) (\\S+)/\\$i$");
  private static final Pattern SESSION =
      Pattern.compile("(?s)```console\n\\$ holdfast ([^\n]*)\n(.*?)```");

  private static List<String> helps(String command) {
    String help = Run.of((command + " --help").strip().replace(" ", "\n").lines().toList()).out();
    String inner = help.replaceFirst("(?s)^(?:.*\nCommands:\n(.*?)\n\n)?.*", "$1");
    return Stream.concat(
            Stream.of(help),
            Pattern.compile("(?m)^  (\\w+)")
                .matcher(inner)
                .results()
                .flatMap(name -> helps(command + " " + name.group(1)).stream()))
        .toList();
  }

  static Stream<String> commands() throws IOException {
    List<String> texts = new ArrayList<>();
    helps("").forEach(help -> texts.add(help.substring(help.indexOf("\nExamples:\n"))));
    try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
      Stream<Path> pages = Stream.concat(Stream.of(Path.of("README.md")), docs);
      for (Path page : pages.filter(file -> file.toString().endsWith(".md")).toList()) {
        BLOCK.matcher(Files.readString(page)).results().forEach(block -> texts.add(block.group(1)));
      }
    }
    return texts.stream()
        .flatMap(text -> COMMAND.matcher(text).results())
        .map(found -> found.group(1).strip())
        // These need a cluster, and have tests of their own that start one.
        .filter(command -> !command.startsWith("watch") && !command.contains("--cluster-now"))
        .distinct()
        .sorted();
  }

  @Test
  void everyHelpHasExamples() {
    List<String> helps = helps("");
    assertEquals(13, helps.size());
    helps.forEach(help -> assertTrue(help.contains("\nExamples:\n  "), help));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void runs(String command) throws IOException {
    try (FakeStorage storage = new FakeStorage()) {
      storage.put(
          "bucket/logs/JOB/1/e2e-events_20260301-100000.json",
          Files.readString(Path.of(JOB, "e2e-events_20260301-100000.json")));
      Run run =
          Run.in(
              Map.of("STORAGE_EMULATOR_HOST", storage.address()),
              Manifests.operator("my-operator", "4.21.0").getBytes(UTF_8),
              WORD.matcher(command)
                  .results()
                  .map(word -> word.group(1) != null ? word.group(1) : standIn(word.group()))
                  .toList());
      assertTrue(run.exit() != 2 && !run.out().isEmpty() && run.err().isEmpty(), run.err());
    }
  }

  static List<Path> guides() throws IOException {
    try (Stream<Path> guides = Files.list(Path.of("docs/guides"))) {
      return guides.sorted().toList();
    }
  }

  /** Follows a guide from top to bottom. A line "..." in its output stands for any lines. */
  @ParameterizedTest
  @MethodSource("guides")
  void aGuidesCommandsPrintWhatItShows(Path guide) throws IOException {
    String page = Files.readString(guide);
    FILE.matcher(page).results().forEach(file -> write(file.group(1), file.group(2)));
    for (MatchResult copy : COPY.matcher(page).results().toList()) {
      copyFiveTimes(Path.of(copy.group(1)), copy.group(2));
    }
    List<MatchResult> sessions = SESSION.matcher(page).results().toList();
    assertFalse(sessions.isEmpty());
    for (MatchResult session : sessions) {
      Run run = Run.of(Stream.of(session.group(1).split(" ", -1)).map(this::inFolder).toList());
      String printed = run.err() + run.out().replace(folder + "/", "");
      String shown =
          session
              .group(2)
              .lines()
              .map(line -> line.equals("...") ? "(?s:.*\n)?" : Pattern.quote(line + "\n"))
              .collect(Collectors.joining());
      assertTrue(printed.matches(shown), session.group(1) + "\n" + printed);
    }
  }

  private void copyFiveTimes(Path sample, String target) throws IOException {
    try (Stream<Path> files = Files.list(sample)) {
      for (Path file : files.toList()) {
        for (int i = 1; i <= 5; i++) {
          write(target + "/" + i + "/" + file.getFileName(), Files.readAllBytes(file));
        }
      }
    }
  }

  /** Moves the files and folders that the reader of a guide makes into the test's folder. */
  private Object inFolder(String word) {
    return word.matches("[\\w.-]+(\\.yaml|\\.txt|/)") ? folder.resolve(word) : word;
  }

  private Object standIn(String word) {
    String stored = "src/test/resources/stored/";
    return switch (word) {
      case "path/to/prow-job",
          "path/to/prow-job/",
          "path/to/job-artifacts",
          "job-artifacts/",
          "this-week/",
          "last-week/",
          "runs/" ->
          JOB;
      case "must-gather.tar.gz" -> write(word, Archives.pack("tar.gz", new Dump().under("")));
      case "metrics.json" -> write(word, FakeMetrics.upgrade().json());
      case "build-log.txt" -> "samples/build-log/build-log.txt";
      case "/data/results" -> stored + "fleet-1.run.json";
      case "rules.yaml" -> stored + "rules-1.yaml";
      case "rules.test.yaml" -> stored + "rules-1.test.yaml";
      case "watch.json" -> write(word, Manifests.clusterVersion("4.21.0", null));
      case "changes.csv" -> write(word, Run.of("timeline", JOB, "--format", "csv").out());
      case "status.yaml" ->
          write(word, "status:\n  conditions:\n  - type: Degraded\n    status: 'True'\n");
      default ->
          word.matches("\\w+\\.(xml|html|json)")
              ? folder.resolve(word)
              : word.replace("BUCKET", "bucket").replace("/ID", "/1");
    };
  }
}
