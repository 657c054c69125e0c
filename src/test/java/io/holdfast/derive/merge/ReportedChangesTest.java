package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.LAG;
import static io.holdfast.derive.merge.Records.TOLERANCE;
import static io.holdfast.derive.merge.Records.TRUE;
import static io.holdfast.derive.merge.Records.describe;
import static io.holdfast.derive.merge.Records.tick;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.timeline.Truth;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportedChangesTest {
  private static List<String> points(Records records) {
    return describe(records.series().points());
  }

  private static Records events() {
    return new Records().file("events");
  }

  private static Records watchedAnd(Records records) {
    return records.file("monitor").monitored(Extent.COMPLETE, 0, 500_000).change(TRUE, 100_000);
  }

  @Test
  void aLogLineOverridesAnEventWithinTheTolerance() {
    assertEquals(
        List.of("True@0 log"), points(events().event(TRUE, TOLERANCE).file("log").logged(TRUE, 0)));
    assertEquals(
        List.of("True@0 log", "True@2001 events"),
        points(events().event(TRUE, TOLERANCE + 1).file("log").logged(TRUE, 0)));
  }

  @Test
  void anEventIsAWatchedChangeOnlyWithinTheLag() {
    assertEquals(1, points(watchedAnd(events().event(TRUE, 100_000 + LAG))).size());
    assertEquals(1, points(watchedAnd(events().event(TRUE, 100_000 - LAG))).size());
    assertEquals(2, points(watchedAnd(events().event(TRUE, 100_001 + LAG))).size());
    assertEquals(2, points(watchedAnd(events().event(TRUE, 99_999 - LAG))).size());
  }

  @Test
  void anAggregatedEventHidesChangesFromThreeRepeatsOn() {
    assertEquals(
        Truth.FALSE,
        events()
            .reported(Channel.EVENT, TRUE, 0, 90_000, 2, 0)
            .series()
            .aggregated()
            .at(tick(50_000)));
    assertEquals(
        Truth.TRUE,
        events()
            .reported(Channel.EVENT, TRUE, 0, 90_000, 3, 0)
            .series()
            .aggregated()
            .at(tick(50_000)));
  }
}
