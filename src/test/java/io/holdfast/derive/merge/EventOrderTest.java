package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.FALSE;
import static io.holdfast.derive.merge.Records.TRUE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.ReportedChange;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventOrderTest {
  private static List<ReportedChange> events(Records records) {
    return records.context().all(ReportedChange.class).toList();
  }

  private static List<String> values(Records records) {
    return EventOrder.of(events(records)).stream().map(EventOrder.Occurrence::value).toList();
  }

  private static Records file() {
    return new Records().file("a");
  }

  @Test
  void theRecordedOrderDecidesWithinASecond() {
    assertEquals(
        List.of(TRUE, FALSE),
        values(
            file()
                .reported(Channel.EVENT, FALSE, 0, 0, 1, 2)
                .reported(Channel.EVENT, TRUE, 0, 0, 1, 1)));
  }

  @Test
  void theEventWithTheHigherCountComesLast() {
    assertEquals(
        List.of(TRUE, FALSE, FALSE, TRUE),
        values(
            file()
                .reported(Channel.EVENT, TRUE, 0, 9_000, 3, 1)
                .reported(Channel.EVENT, FALSE, 1_000, 9_000, 2, 2)));
  }

  @Test
  void onlyAPairInOneSecondIsReorderedToContinueTheChangeBefore() {
    assertEquals(
        List.of(TRUE, FALSE, TRUE),
        values(file().event(TRUE, 0).event(TRUE, 9_000).event(FALSE, 9_000)));
    assertEquals(
        List.of(TRUE, TRUE, FALSE),
        values(file().event(TRUE, 0).event(TRUE, 9_000).event(FALSE, 10_000)));
  }

  @Test
  void anEventInTwoFilesCountsOnceInItsLatestVersion() {
    Records records = file().event(TRUE, 0).file("b").reported(Channel.EVENT, TRUE, 0, 9_000, 4, 0);
    assertEquals(
        List.of(4),
        EventOrder.distinct(events(records)).stream().map(ReportedChange::count).toList());
  }
}
