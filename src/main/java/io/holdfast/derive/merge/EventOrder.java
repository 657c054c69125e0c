package io.holdfast.derive.merge;

import io.holdfast.evidence.Observation.ReportedChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Orders one signal's events, whose times are whole seconds and whose repeats are aggregated. */
final class EventOrder {
  /**
   * Within a second, first times come in the order of the events' names. Of two events that went on
   * repeating each other, the one with the higher count came last.
   */
  private static final Comparator<Occurrence> ORDER =
      Comparator.comparing(Occurrence::at)
          .thenComparing(Occurrence::last)
          .thenComparingInt(one -> one.last() ? one.change().count() : 0)
          .thenComparingLong(one -> one.change().order());

  /** The first or the last time of an event. Those between are not on record. */
  record Occurrence(ReportedChange change, boolean last) {
    Instant at() {
      return last ? change.last() : change.first();
    }

    String value() {
      return change.state().value();
    }

    boolean isOrdered() {
      return !last && change.order() != 0;
    }
  }

  private EventOrder() {}

  /** Each event once, however many files have it, in its latest version. */
  static List<ReportedChange> distinct(List<ReportedChange> events) {
    Map<List<Object>, ReportedChange> distinct = new LinkedHashMap<>();
    for (ReportedChange event : events) {
      distinct.merge(
          List.of(event.first(), event.order(), event.state(), event.count() == 0),
          event,
          (a, b) -> b.count() > a.count() ? b : a);
    }
    return List.copyOf(distinct.values());
  }

  static List<Occurrence> of(List<ReportedChange> events) {
    List<Occurrence> all = new ArrayList<>();
    for (ReportedChange event : events) {
      all.add(new Occurrence(event, false));
      if (event.count() > 1) {
        all.add(new Occurrence(event, true));
      }
    }
    all.sort(ORDER);
    for (int i = 1; i + 1 < all.size(); i++) {
      if (isPairOutOfOrder(all, i)) {
        Collections.swap(all, i, i + 1);
      }
    }
    return all;
  }

  /** Two otherwise unordered changes in one second must continue from the change before. */
  private static boolean isPairOutOfOrder(List<Occurrence> all, int index) {
    Occurrence before = all.get(index - 1);
    Occurrence one = all.get(index);
    Occurrence other = all.get(index + 1);
    boolean pair =
        one.at().equals(other.at())
            && !before.at().equals(one.at())
            && (index + 2 == all.size() || !all.get(index + 2).at().equals(one.at()));
    boolean ordered = (one.isOrdered() && other.isOrdered()) || (one.last() && other.last());
    return pair
        && !ordered
        && before.value().equals(one.value())
        && before.value().equals(other.change().previous());
  }
}
