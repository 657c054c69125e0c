package io.holdfast.derive.merge;

import static io.holdfast.derive.merge.Records.FALSE;
import static io.holdfast.derive.merge.Records.TOLERANCE;
import static io.holdfast.derive.merge.Records.TRUE;
import static io.holdfast.derive.merge.Records.describe;
import static io.holdfast.derive.merge.Records.edge;
import static io.holdfast.derive.merge.Records.tick;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.State;
import java.util.List;
import org.junit.jupiter.api.Test;

class PointMergerTest {
  private static List<String> merge(List<Point> better, Point... track) {
    return describe(PointMerger.merge(better, List.of(track), tick(TOLERANCE) - tick(0)));
  }

  @Test
  void aChangeWithinTheToleranceCountsOnceAtTheBetterTime() {
    List<Point> better = List.of(edge(TRUE, 10_000, "a"));
    assertEquals(List.of("True@10000 a"), merge(better, edge(TRUE, 8_000, "b")));
    assertEquals(List.of("True@10000 a"), merge(better, edge(TRUE, 12_000, "b")));
  }

  @Test
  void aChangeBeyondTheToleranceIsAnother() {
    List<Point> better = List.of(edge(TRUE, 10_000, "a"));
    assertEquals(List.of("True@7999 b", "True@10000 a"), merge(better, edge(TRUE, 7_999, "b")));
    assertEquals(List.of("True@10000 a", "True@12001 b"), merge(better, edge(TRUE, 12_001, "b")));
  }

  @Test
  void aPointIsPairedOnlyOnce() {
    assertEquals(
        List.of("True@0 a", "False@100 b", "True@200 b"),
        merge(
            List.of(edge(TRUE, 0, "a")),
            edge(TRUE, 0, "b"),
            edge(FALSE, 100, "b"),
            edge(TRUE, 200, "b")));
  }

  @Test
  void anAddedPointStaysAfterItsPairedPredecessor() {
    assertEquals(
        List.of("True@900 a", "False@900 b"),
        merge(List.of(edge(TRUE, 900, "a")), edge(TRUE, 0, "b"), edge(FALSE, 100, "b")));
  }

  @Test
  void theLesserPointFillsWhatTheBetterLacks() {
    State explained = new State(TRUE, "Reason", "message");
    Point lesser = Point.edge(tick(0), explained, null, tick(500), FileLocation.of("b"));
    Point merged = PointMerger.merge(List.of(edge(TRUE, 0, "a")), List.of(lesser), 0).get(0);
    assertEquals(explained, merged.state());
    assertEquals(tick(500), merged.holds());
  }
}
