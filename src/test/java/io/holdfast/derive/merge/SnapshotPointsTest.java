package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.FALSE;
import static io.holdfast.derive.merge.Records.LAG;
import static io.holdfast.derive.merge.Records.OPERATOR;
import static io.holdfast.derive.merge.Records.TRUE;
import static io.holdfast.derive.merge.Records.describe;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.timeline.Names;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotPointsTest {
  /** Adds a snapshot that was read at 500 seconds, and describes the points. */
  private static List<String> withSnapshot(Records records, String value, long since) {
    DerivationContext context = records.file("snapshot").snapshot(value, since, 500_000).context();
    SnapshotPoints points = new SnapshotPoints(records.series().points(), context);
    context.snapshots().of(OPERATOR).forEach(placed -> points.add(placed, Names.DEGRADED));
    return describe(points.points());
  }

  private static Records changed(long at) {
    return new Records().file("monitor").change(TRUE, at);
  }

  private static Records reported(long at) {
    return new Records().file("events").event(TRUE, at);
  }

  @Test
  void aTransitionTimeWithinTheToleranceIsTheRecordedChange() {
    assertEquals(
        List.of("True@8000 monitor", "True@500000 snapshot"),
        withSnapshot(changed(8_000), TRUE, 10_000));
    assertEquals(
        List.of("True@12000 monitor", "True@500000 snapshot"),
        withSnapshot(changed(12_000), TRUE, 10_000));
  }

  @Test
  void aTransitionTimeBeyondTheToleranceIsAnotherPoint() {
    assertEquals(
        List.of("True@7999 monitor", "True@10000 snapshot", "True@500000 snapshot"),
        withSnapshot(changed(7_999), TRUE, 10_000));
    assertEquals(
        List.of("True@10000 snapshot", "True@12001 monitor", "True@500000 snapshot"),
        withSnapshot(changed(12_001), TRUE, 10_000));
  }

  @Test
  void aLateEventMovesToTheTransitionTimeOnlyWithinTheLag() {
    assertEquals(
        List.of("True@0 events", "True@500000 snapshot"), withSnapshot(reported(LAG), TRUE, 0));
    assertEquals(
        List.of("True@0 snapshot", "True@60001 events", "True@500000 snapshot"),
        withSnapshot(reported(LAG + 1), TRUE, 0));
  }

  @Test
  void aChangeAfterTheReadingOverridesTheSnapshot() {
    assertEquals(
        List.of("False@0 snapshot", "True@501000 events"),
        withSnapshot(reported(501_000), FALSE, 0));
  }
}
