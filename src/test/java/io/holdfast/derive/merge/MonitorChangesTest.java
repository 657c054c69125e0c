package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.TOLERANCE;
import static io.holdfast.derive.merge.Records.TRUE;
import static io.holdfast.derive.merge.Records.describe;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Extent;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class MonitorChangesTest {
  private static Records run(String path, Extent extent) {
    return new Records().file(path).monitored(extent, 0, 100_000);
  }

  private static List<String> points(Records records) {
    return describe(records.monitorPoints());
  }

  @Test
  void aCompleteFileOverridesAnExcerptWithinTheTolerance() {
    LongFunction<Records> withExcerptAt =
        at -> run("whole", Extent.COMPLETE).change(TRUE, 10_000).file("excerpt").change(TRUE, at);
    assertEquals(List.of("True@10000 whole"), points(withExcerptAt.apply(12_000)));
    assertEquals(
        List.of("True@10000 whole", "True@12001 excerpt"), points(withExcerptAt.apply(12_001)));
  }

  @Test
  void aRepeatInOneFileIsDroppedOnlyWithinTheTolerance() {
    assertEquals(
        1, points(run("a", Extent.COMPLETE).change(TRUE, 0).change(TRUE, TOLERANCE)).size());
    assertEquals(
        2, points(run("a", Extent.COMPLETE).change(TRUE, 0).change(TRUE, TOLERANCE + 1)).size());
  }

  @Test
  void aSpanGivesTwoChanges() {
    assertEquals(
        List.of("True@10000 a", "False@20000 a"),
        points(run("a", Extent.SPANS).degraded(10_000, 20_000)));
  }

  @Test
  void spansAddNothingToCompleteChanges() {
    assertEquals(
        List.of("True@50000 a"),
        points(run("a", Extent.COMPLETE).change(TRUE, 50_000).degraded(10_000, 20_000)));
  }

  @Test
  void aSpanThatEndsWithTheRunIsNoRecovery() {
    assertEquals(
        Role.LOST, run("a", Extent.SPANS).degraded(10_000, 100_000).monitorPoints().get(1).role());
    assertEquals(
        Role.EDGE, run("a", Extent.SPANS).degraded(10_000, 99_000).monitorPoints().get(1).role());
  }
}
