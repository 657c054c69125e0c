package io.holdfast.timeline;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that is known of one subject.
 *
 * @param otherConditions what holds for a condition type that no record names
 * @param alive false before the subject was created and after it was deleted
 * @param windows the windows that differ from subject to subject
 * @param seen whether any record names it; if not, it is only expected to exist
 */
public record History(
    Subject subject,
    SortedMap<String, Signal> signals,
    Signal otherConditions,
    Truth alive,
    Map<String, Truth> windows,
    boolean seen) {

  public Signal signal(String name) {
    return signals.getOrDefault(name, Names.isCondition(name) ? otherConditions : Signal.UNKNOWN);
  }

  public History withSignal(String name, Signal signal) {
    SortedMap<String, Signal> more = new TreeMap<>(signals);
    more.put(name, signal);
    return new History(subject, more, otherConditions, alive, windows, seen);
  }

  public History withWindow(String name, Truth window) {
    Map<String, Truth> more = new TreeMap<>(windows);
    more.put(name, window);
    return new History(subject, signals, otherConditions, alive, more, seen);
  }
}
