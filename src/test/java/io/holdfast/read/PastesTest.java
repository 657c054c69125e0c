package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each file in {@code src/test/resources/pastes} is a synthetic paste. Its header has the expected
 * result of {@code check}: the exit code, the lines that are not understood, and one line for each
 * entry that {@code timeline} lists.
 */
class PastesTest extends InScratch {
  private static final Path FOLDER = Path.of("src/test/resources/pastes");
  private static final String END_OF_HEADER = "=====\n";

  static Stream<String> cases() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".case"))
          .sorted()
          .toList()
          .stream();
    }
  }

  static String paste(String name) throws IOException {
    return Files.readString(FOLDER.resolve(name)).split(END_OF_HEADER, 2)[1];
  }

  private static List<String> facts(byte[] paste) {
    return Run.withInput(paste, "timeline", "-")
        .out()
        .lines()
        .dropWhile(line -> !line.equals("Changes"))
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.replaceAll(" +", " "))
        .toList();
  }

  private static Run check(String paste, String... options) {
    return Run.withInput(paste.getBytes(UTF_8), "check", "-", "--format", "json", List.of(options));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachGivesTheResultInItsHeader(String name) throws IOException {
    List<String> head =
        Files.readString(FOLDER.resolve(name)).split(END_OF_HEADER, 2)[0].lines().toList();
    Run run = check(paste(name));
    String unread =
        run.json().get("warnings").findValuesAsText("message").stream()
            .filter(text -> text.matches("\\d+ lines? w.* not understood.*"))
            .findFirst()
            .orElse("0")
            .split(" ", 2)[0];
    assertEquals(
        head.get(0),
        ("exit "
                + run.exit()
                + ", unread "
                + unread
                + ", fails "
                + run.subjects("fail").replace("clusteroperator/", ""))
            .strip());
    List<String> facts = facts(paste(name).getBytes(UTF_8));
    for (String fact : head.subList(1, head.size())) {
      assertEquals(
          !fact.startsWith("no "),
          facts.stream().anyMatch(line -> line.contains(fact.replaceFirst("^no ", ""))),
          fact + " in " + facts);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void whatMailAndBugTrackersAddChangesNothing(String name) throws IOException {
    String paste = paste(name);
    List<String> plain = facts(paste.getBytes(UTF_8));
    for (String dressed :
        List.of(
            "Here it is:\n```console\n" + paste + "```\nThanks!",
            paste.replaceAll("(?m)^", "> "),
            "{code:java}\n" + paste + "{code}",
            "\ufeff" + paste.replace("\n", "\r\n"),
            paste.replace("\n", "\r"),
            paste.replace("  ", "\u00a0 "),
            paste.replace("True", "\u001b[32mTrue\u001b[0m"),
            "[me@box ~]$ cat x\n" + paste + "[me@box ~]$ ")) {
      assertEquals(plain, facts(dressed.getBytes(UTF_8)), dressed);
    }
    assertEquals(plain, facts(paste.getBytes(StandardCharsets.UTF_16)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aSavedPasteGivesTheSameReport(String name) throws IOException {
    Path paste = write("paste.txt", paste(name));
    assertEquals(
        Run.of("check", paste), Run.of("check", write("saved.json", Run.timeline(paste).out())));
  }

  @Test
  void aFlagNamesABareStatus() throws IOException {
    String paste = paste("bare-status.case");
    assertTrue(check(paste).out().contains("--as clusteroperator/dns"));
    assertEquals("clusteroperator/console", check(paste, "--as", "co/console").subjects("fail"));
    assertEquals(2, check(paste, "--as", "secret/x").exit());
  }

  @Test
  void agesGetAClockOnlyFromTheUser() throws IOException {
    String paste = paste("co-table.case");
    assertEquals(
        List.of("relative", ""),
        List.of(check(paste).fact("clock"), check(paste).fact("capturedAt")));
    assertEquals(
        "2026-03-01T11:15:00Z",
        check(paste, "--captured-at", "2026-03-01T12:00:00Z")
            .violation("co-healthy-at-capture", "console")
            .get("from")
            .asText());
  }

  @Test
  void proseNamesTheCommandThatWouldHelp() {
    Run run = check("The upgrade is stuck.\nPlease advise.\n");
    assertEquals(3, run.exit());
    assertTrue(
        run.out().contains("2 lines were not understood")
            && run.out().contains("oc get clusteroperator"),
        run.out());
  }

  @Test
  void aTableBesideOtherFilesIsRead() throws IOException {
    write("co.txt", paste("co-table.case"));
    assertEquals(1, Run.check(folder).exit());
  }

  @TestFactory
  Stream<DynamicTest> theSharedPastesGiveTheirExitCodes() throws IOException {
    return DynamicTest.stream(
        Files.readAllLines(Shared.path("data/pastes/EXPECT.tsv")).stream()
            .skip(1)
            .map(line -> line.split("\t", -1)),
        row -> row[0],
        row -> {
          Path file = Shared.path("data/pastes/" + row[0]);
          assertTrue(row[1].contains(String.valueOf(Run.check(file).exit())));
          assertEquals(
              Run.check(file).resultSummaries(), check(Files.readString(file)).resultSummaries());
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4.14.1-degraded",
        "4.15.0-ec2-unavailable-mco-20m",
        "ocpbugs-60768",
        "4.16.0-compact"
      })
  void realYamlGivesTheSameFailuresFencedCutOrFlattened(String snapshot) throws IOException {
    List<Path> files = Shared.snapshot(snapshot);
    String yaml = Files.readString(files.get(0));
    Run whole = Run.check(files.get(0));
    for (String paste :
        List.of(
            "```\n" + yaml + "```\n",
            "See:\n...\n" + yaml + "...\n",
            "...\n" + yaml.replaceAll("(?m)^ +", ""))) {
      assertEquals(whole.subjects("fail"), check(paste).subjects("fail"));
      assertEquals(whole.subjects("pass"), check(paste).subjects("pass"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Etcd! 4.21.0 True True True 9d", "4.21.0 False False False 9d"})
  void anUnreadableUnhealthyRowIsNoPass(String row) {
    String table =
        "NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE\ndns 4.21.0 True False False 9d\n";
    Run run = check(table + row + "\n");
    assertEquals(List.of(3, "clusteroperator/dns"), List.of(run.exit(), run.subjects("pass")));
    assertEquals(0, check(table + "Etcd! 4.21.0 True False False 9d\n").exit());
  }
}
