package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.EVENT_LIFE;
import static io.holdfast.derive.merge.Records.FALSE;
import static io.holdfast.derive.merge.Records.OPERATOR;
import static io.holdfast.derive.merge.Records.TRUE;
import static io.holdfast.derive.merge.Records.tick;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.evidence.Observation.Extent;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Truth;
import org.junit.jupiter.api.Test;

class SegmentBuilderTest {
  private static String stateAt(long millis, Records records) {
    Truth alive = Truth.constant(Truth.TRUE);
    Segment segment =
        new SegmentBuilder(records.context(), OPERATOR, Names.DEGRADED, alive, records.series())
            .build()
            .at(tick(millis));
    return segment == null ? "unknown" : segment.value() + " " + segment.basis();
  }

  private static Records run(Extent extent) {
    return new Records().file("a").monitored(extent, 0, 100_000);
  }

  @Test
  void aCompleteWatchProvesAChangeUpToItsEnd() {
    Records records = run(Extent.COMPLETE).change(TRUE, 10_000);
    assertEquals("False INFERRED", stateAt(9_999, records));
    assertEquals("True OBSERVED", stateAt(100_000, records));
    assertEquals("unknown", stateAt(101_000, records));
  }

  @Test
  void theNormalValueIsAssumedOnlyUnderACompleteWatch() {
    assertEquals("False ASSUMED", stateAt(50_000, run(Extent.COMPLETE)));
    assertEquals("unknown", stateAt(50_000, run(Extent.EXCERPT)));
  }

  @Test
  void theSameChangeTwiceInAnExcerptLeavesTheTimeBetweenUnknown() {
    assertEquals(
        "unknown", stateAt(15_000, run(Extent.EXCERPT).change(TRUE, 10_000).change(TRUE, 20_000)));
    assertEquals(
        "True OBSERVED",
        stateAt(15_000, run(Extent.EXCERPT).change(TRUE, 10_000).change(FALSE, 20_000)));
  }

  @Test
  void twoEventsAreLinkedOnlyWithinTheLifeOfAnEvent() {
    assertEquals(
        "True OBSERVED",
        stateAt(5_000, new Records().file("a").event(TRUE, 0).event(FALSE, EVENT_LIFE)));
    assertEquals(
        "unknown",
        stateAt(5_000, new Records().file("a").event(TRUE, 0).event(FALSE, EVENT_LIFE + 1)));
  }

  @Test
  void twoLinesOfOneLogAreLinkedHoweverFarApart() {
    assertEquals(
        "True OBSERVED",
        stateAt(5_000, new Records().file("a").logged(TRUE, 0).logged(FALSE, EVENT_LIFE + 1)));
  }
}
