package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Archives;
import io.holdfast.testing.FakeMetrics;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A failing sample of each format never exits 0 when it is truncated in a detectable way. */
class CutsTest extends InScratch {
  private static final int CUTS = 60;

  static Stream<Arguments> formats() throws IOException {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .condition("etcd", "Available", "Down", 0, "2m", "3m")
            .drop(labels -> true, "4m", "2h");
    FakeMonitor monitor =
        FakeMonitor.upgrade().abnormalSpan("etcd", "Available=False", "Down", "88m", "89m");
    String intervals = monitor.intervals('C');
    String list =
        Manifests.list(
            Manifests.operator("dns", "4.21.0"),
            Manifests.operator("etcd", "4.21.0", "Degraded=True 10m"));
    byte[] saved =
        Run.withInput(intervals.getBytes(UTF_8), "timeline", "-", "--format", "json")
            .out()
            .getBytes(UTF_8);
    String table =
"""
time,operator,type,status
10:00,dns,Available,True
10:00,dns,Degraded,False
10:00,dns,Progressing,False
11:00,dns,Available,False
""";
    BiPredicate<byte[], Integer> always = (bytes, end) -> true;
    BiPredicate<byte[], Integer> insideALine =
        (bytes, end) -> bytes[end - 1] != '\n' && bytes[end] != '\n';
    return Stream.of(
        Arguments.of("e2e-events_20260301-100000.json", intervals.getBytes(UTF_8), always),
        Arguments.of("old.json", monitor.intervals('A').getBytes(UTF_8), always),
        Arguments.of("lines.json", monitor.itemPerLine().getBytes(UTF_8), insideALine),
        Arguments.of(
            "chart.html",
            ("<html><script>\nvar eventIntervals = " + monitor.spansOnly() + "</script></html>")
                .getBytes(UTF_8),
            always),
        Arguments.of("build-log.txt", monitor.buildLog().getBytes(UTF_8), always),
        Arguments.of("metrics.json", metrics.json().getBytes(UTF_8), always),
        Arguments.of("metrics.txt", metrics.openMetrics(", ").getBytes(UTF_8), always),
        Arguments.of("co.yaml", list.getBytes(UTF_8), always),
        Arguments.of("piped", list.getBytes(UTF_8), always),
        Arguments.of(
            "co.json", new YAMLMapper().readTree(list).toPrettyString().getBytes(UTF_8), always),
        Arguments.of("saved.json", saved, always),
        Arguments.of(
            "saved.csv",
            Run.withInput(intervals.getBytes(UTF_8), "timeline", "-", "--format", "csv")
                .out()
                .getBytes(UTF_8),
            always),
        Arguments.of("changes.csv", table.getBytes(UTF_8), insideALine),
        Arguments.of(
            "monitor.txt.gz",
            Archives.compress("gz", monitor.textLines().getBytes(UTF_8)),
            always));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("formats")
  void aCutNeverPasses(String name, byte[] whole, BiPredicate<byte[], Integer> isDetectable)
      throws IOException {
    Path file = folder.resolve(name);
    assertEquals(1, Run.check(Files.write(file, whole)).exit());
    for (int end :
        new Random(name.length())
            .ints(CUTS, 1, whole.length - 1)
            .filter(end -> isDetectable.test(whole, end))
            .toArray()) {
      assertNotEquals(
          0, Run.check(Files.write(file, Arrays.copyOf(whole, end))).exit(), "cut at " + end);
    }
  }
}
