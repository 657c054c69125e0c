package io.holdfast.recording;

import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that is known of one subject.
 *
 * @param otherConditions the signal of any condition type that no record names
 * @param exists false before the subject was created and after it was deleted
 * @param windows the windows that differ from subject to subject
 * @param details the {@link DetailKeys} at the capture
 * @param pods what happened to its pods, in time order
 * @param seen whether any record names it; if not, it is only expected to exist
 */
public record History(
    Subject subject,
    SortedMap<String, Signal> signals,
    Signal otherConditions,
    Truth exists,
    Map<String, Truth> windows,
    Map<String, String> details,
    List<PodInterval> pods,
    boolean seen) {
  /** A subject of which nothing is known. */
  public static History unknown(Subject subject, boolean seen) {
    return new History(
        subject,
        new TreeMap<>(),
        Signal.UNKNOWN,
        Truth.constant(Truth.TRUE),
        Map.of(),
        Map.of(),
        List.of(),
        seen);
  }

  public Signal signal(String name) {
    return signals.getOrDefault(
        name, subject.hasAsCondition(name) ? otherConditions : Signal.UNKNOWN);
  }

  /** A detail; empty if it is not known. */
  public String detail(String key) {
    return details.getOrDefault(key, "");
  }

  public History withSignal(String name, Signal signal) {
    SortedMap<String, Signal> more = new TreeMap<>(signals);
    more.put(name, signal);
    return new History(subject, more, otherConditions, exists, windows, details, pods, seen);
  }

  public History withWindow(String name, Truth window) {
    Map<String, Truth> more = new TreeMap<>(windows);
    more.put(name, window);
    return new History(subject, signals, otherConditions, exists, more, details, pods, seen);
  }

  public History withDetail(String key, String value) {
    Map<String, String> more = new TreeMap<>(details);
    more.put(key, value);
    return new History(subject, signals, otherConditions, exists, windows, more, pods, seen);
  }

  public History withPods(List<PodInterval> intervals) {
    return new History(
        subject, signals, otherConditions, exists, windows, details, intervals, seen);
  }

  History withSubject(Subject other) {
    return new History(other, signals, otherConditions, exists, windows, details, pods, seen);
  }
}
