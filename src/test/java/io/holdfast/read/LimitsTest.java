package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest extends InScratch {
  private static final String OPERATOR =
"""
apiVersion: v1
kind: ClusterOperator
metadata:
  name: dns
status:
  conditions:
  - type: Available
    status: 'False'
    message: %s
    reason: Down
""";
  private static final String CHANGE =
      "{\"locator\":\"clusteroperator/dns\",\"message\":\"condition/Progressing status/%s changed:"
          + " x\",\"from\":\"%s\",\"to\":\"%2$s\"}";

  private Path changes(int count) throws IOException {
    Path file = folder.resolve("many.json.gz");
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8))) {
      for (int i = 0; i < count; i++) {
        out.write(
            CHANGE.formatted(i % 2 == 0 ? "True" : "False", FakeMonitor.START.plusSeconds(3L * i))
                + "\n");
      }
    }
    return file;
  }

  @Test
  void eachLimitIsNamedAndCanBeMoved() throws IOException {
    String aliases =
        IntStream.range(0, 51)
            .mapToObj(i -> "b" + i + ": *a\n")
            .collect(Collectors.joining("", "a: &a [1]\n", ""));
    Map<String, Path> over =
        Map.of(
            "aliases=60", write("aliases.yaml", OPERATOR.formatted("x") + aliases),
            "nesting=300",
                write("deep.yaml", OPERATOR.formatted("[".repeat(201) + "]".repeat(201))),
            "nesting=301",
                write(
                    "deep.json",
                    "{\"items\":["
                        + CHANGE.formatted("True", FakeMonitor.START)
                        + ","
                        + "[".repeat(201)
                        + "]".repeat(201)
                        + "]}"));
    over.forEach(
        (limit, file) -> {
          Run run = Run.check(file);
          assertTrue(
              run.exit() == 2
                  && run.err().contains(file.toString())
                  && run.err().contains("--limit " + limit.replaceFirst("=.*", "=N")),
              run.err());
          assertEquals("", Run.check(file, "--limit", limit).err());
        });
    assertTrue(
        Run.check(changes(100), "--limit", "changes=99").err().contains("the limit changes of 99"));
    for (String text :
        List.of(
            OPERATOR.formatted("x".repeat(2000)),
            OPERATOR.formatted("|\n" + "      x x\n".repeat(300)),
            "{\"items\":[],\"unread\":\"" + "x".repeat(2000) + "\"}")) {
      assertTrue(
          Run.check(write("long", text), "--limit", "scalar=1K")
              .err()
              .contains("the limit scalar of 1024"));
    }
  }

  @Test
  void endlessLinesAreRefusedByName() {
    Path log = write("build-log.txt", FakeMonitor.upgrade().buildLog() + "\n".repeat(5000));
    Run run = Run.check(log, "--limit", "lines=4K");
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("build-log.txt: over the limit lines of 4096"), run.err());
    assertEquals("", Run.check(log, "--limit", "lines=8K").err());
  }

  @Test
  void tooManyChangesAreRefusedByNameInASmallHeap() throws IOException, InterruptedException {
    Run run = Shared.checkInHeap("96m", changes(2_000_001));
    assertEquals(2, run.exit());
    assertTrue(run.out().contains("the limit changes"), run.out());
  }

  @Test
  void soIsAScalarThatTheHeapCannotHold() throws IOException, InterruptedException {
    String lines = ("      " + "x".repeat(1017) + "\n").repeat(65 << 10);
    String json = "{\"kind\":\"ClusterOperator\",\"metadata\":{\"name\":\"%s\"}}";
    for (String text :
        List.of(
            OPERATOR.formatted("|\n" + lines),
            json.formatted(lines.replace('\n', ' ')),
            "<testsuite><testcase name=\"a\"><failure>"
                + lines
                + "</failure></testcase></testsuite>")) {
      Run run = Shared.checkInHeap("96m", write("long", text));
      assertEquals(2, run.exit(), run.out());
      assertTrue(run.out().contains("the limit scalar"), run.out());
    }
  }

  @Test
  void soAreTooManyRowsInATable() throws IOException, InterruptedException {
    Path table =
        write(
            "changes.csv",
            "subject,signal,value,at\n" + "dns,Available,True,10:00\n".repeat(2_000_002));
    Run run = Shared.checkInHeap("96m", table);
    assertEquals(2, run.exit());
    assertTrue(run.out().contains("the limit changes"), run.out());
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '|',
      value = {"||, A", "\", \\\"", "', ''", "', {\"a\":1}"})
  void aHugeScalarIsCutAndWhatFollowsIsRead(String quote, String unit) {
    Run run =
        Run.check(
            write(
                "co.yaml",
                OPERATOR.formatted(
                    quote + "a" + unit.repeat(5_000_000 / unit.length()) + "z" + quote)));
    assertEquals("", run.err());
    assertEquals("Down", run.violation("co-healthy-at-capture", "dns").get("reason").asText());
    assertEquals(
        4096, run.violation("co-healthy-at-capture", "dns").get("message").asText().length());
  }
}
