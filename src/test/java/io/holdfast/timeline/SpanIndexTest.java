package io.holdfast.timeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpanIndexTest {
  @Test
  void findsWhatAScanFinds() {
    Random random = new Random(1);
    List<SpanIndex.Entry<Integer>> all = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      int from = i / 2 * 3;
      all.add(
          new SpanIndex.Entry<>(
              new Span(from, from + 1 + random.nextInt(i % 20 == 0 ? 150 : 6)), i));
    }
    SpanIndex<Integer> index = new SpanIndex<>(all.stream());
    for (long tick = -1; tick < 460; tick++) {
      Span span = Span.tick(tick);
      List<Integer> expected =
          new ArrayList<>(
              all.stream()
                  .filter(one -> one.span().overlaps(span))
                  .map(SpanIndex.Entry::value)
                  .toList());
      assertEquals(expected, index.overlapping(span, Integer.MAX_VALUE));
      assertEquals(expected.size(), index.countAt(tick));
      Collections.reverse(expected);
      assertEquals(expected.stream().limit(2).toList(), index.latestAt(tick, 2));
    }
  }
}
