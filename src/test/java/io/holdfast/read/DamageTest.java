package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest extends InScratch {
  private static final FakeMonitor CLEAN =
      FakeMonitor.upgrade()
          .abnormalSpan("authentication", "Available=False", "WellKnown_NotReady", "20m", "21m");

  static Stream<Arguments> cleanFiles() {
    String list =
        Manifests.list(Manifests.operator("dns", "4.21.0"), Manifests.operator("etcd", "4.21.0"));
    String log = CLEAN.buildLog();
    return Stream.of(
        Arguments.of("intervals", CLEAN.intervals('C').getBytes(UTF_8), 1),
        Arguments.of("gzip", Scratch.gzip(log.getBytes(UTF_8)), 0),
        Arguments.of(
            "build log",
            log.getBytes(UTF_8),
            log.length() - log.lastIndexOf("+0000") - "+0000".length()),
        Arguments.of("List", list.getBytes(UTF_8), 1));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cleanFiles")
  void aCutFileNeverExitsZero(String name, byte[] whole, int needlessTail) {
    assertEquals(0, Run.check(write("whole", whole)).exit(), name);
    for (int end = whole.length - needlessTail - 1; end >= 0; end -= 1 + whole.length / 150) {
      Run run = Run.check(write("cut", Arrays.copyOf(whole, end)));
      assertTrue(
          run.exit() == 2 || run.exit() == 3, name + " cut at " + end + " gives " + run.exit());
    }
  }

  @Test
  void aSavedTimelineThatIsCutOrTooNewIsRefused() {
    String saved =
        Run.of("timeline", "--format", "json", write("in.json", CLEAN.intervals('C'))).out();
    for (String broken :
        List.of(
            saved.substring(0, saved.length() / 2),
            saved.substring(0, saved.length() - 3),
            saved.replace("\"schemaVersion\": 1", "\"schemaVersion\": 2"),
            saved.replace("\"state\"", "\"other\""))) {
      assertEquals(2, Run.check(write("saved.json", broken), "--subject", "etcd").exit());
    }
  }

  @Test
  void whatComesBeforeTheCutIsJudged() {
    String whole =
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Progressing=True", "Moving", "70m", "71m")
            .intervals('C');
    Path cut = write("cut.json", whole.substring(0, whole.indexOf("versions:")));
    Run run = Run.check(cut);
    assertEquals(1, run.exit());
    assertEquals("clusteroperator/dns", run.subjects("fail"));
    assertEquals("", run.subjects("pass").replace("clusterversion/version", "").strip());
    assertTrue(
        run.err().matches("holdfast: \\Q" + cut + "\\E:\\d+: the JSON is cut short\n"), run.err());
  }

  @Test
  void anErrorIsOneLineWithFileLineAndCause() {
    String operator = Manifests.operator("dns", "4.21.0");
    Map<String, String> causes =
        Map.of(
            operator.replace("  name: dns", "\tname: dns"),
            ":4: not valid YAML: found character",
            operator.replaceFirst("2026-02-28T10:00:00Z", "yesterday"),
            ":7: 'yesterday' is not an RFC 3339 time",
            operator.replace("'True'", "Maybe"),
            ":7: a condition lacks its type, or a status",
            "{\"items\": [\n{\"locator\": oops}]}",
            ":2: cannot be parsed: Unrecognized token 'oops'",
            "{\"items\": " + "[".repeat(300),
            "the limit nesting");
    causes.forEach(
        (text, cause) -> {
          Run run = Run.of("check", write("bad", text));
          assertEquals(2, run.exit(), cause);
          assertEquals(1, run.err().lines().count(), run.err());
          assertTrue(
              run.err().startsWith("holdfast: " + folder.resolve("bad"))
                  && run.err().contains(cause),
              run.err());
        });
  }

  @Test
  void aMissingFileIsAnErrorEvenBesideAGoodOne() {
    assertEquals(
        new Run(2, "", "holdfast: nowhere.json: no such file or folder\n"),
        Run.of("check", "nowhere.json"));
    assertEquals("error", check(CLEAN, "nowhere.json").json().get("verdict").asText());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hello\n",
        "{}",
        "{\"items\":[]}",
        "{\"items\":null}",
        "apiVersion: v1\nitems: []\nkind: List\n",
        "\0\1\2",
        "This file contained potentially sensitive information and has been removed."
      })
  void aFileWithoutEvidenceIsUnknown(String text) {
    Run run = Run.check(write("input", text));
    assertEquals(3, run.exit());
    assertFalse(run.warningCodes().isEmpty(), "no cause is named");
    assertEquals(3, Run.check(folder).exit());
  }

  @Test
  void anOverlongLineIsSkippedWithAWarning() {
    Run run = Run.check(write("build-log.txt", "x".repeat(3 << 20) + "\n" + CLEAN.buildLog()));
    assertEquals(List.of("long-line"), run.warningCodes());
    assertEquals(0, run.exit());
  }
}
