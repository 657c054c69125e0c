package io.holdfast.judge;

import io.holdfast.rules.Form;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The form {@code neverStarts}. */
record StartsCheck(CaseContext frame, Form.NeverStarts form) {
  /**
   * An episode that surely began, at some tick from {@code earliest} to its first known one. {@code
   * grade} says how surely.
   */
  private record Onset(long earliest, Span episode, int grade) {}

  FormResult find() {
    Truth truth = frame.counted();
    List<Onset> onsets =
        truth.spans(Truth.SURE, frame.recorded()).stream()
            .map(episode -> onset(truth, episode))
            .toList();
    NavigableMap<Long, Onset> byStart = new TreeMap<>();
    onsets.forEach(onset -> byStart.put(onset.episode().from(), onset));

    List<RawViolation> breaches = new ArrayList<>();
    for (Span stretch : frame.scope().spans(Truth.SURE)) {
      List<Onset> sure =
          byStart.subMap(stretch.from(), stretch.to()).values().stream()
              .filter(onset -> onset.grade() >= Truth.HINT && stretch.contains(onset.earliest()))
              .toList();
      groups(sure, Onset::earliest).forEach(group -> breaches.add(breach(group)));
    }

    // Any number of episodes can begin in unknown time. Elsewhere only the known ones can.
    List<Span> doubts = new ArrayList<>();
    Truth uncertain = truth.uncertain();
    for (Span stretch : frame.scope().spans(Truth.POSSIBLE)) {
      doubts.addAll(uncertain.spans(Truth.SURE, stretch));
      List<Onset> possible = List.copyOf(byStart.subMap(stretch.from(), stretch.to()).values());
      for (List<Onset> group : groups(possible, onset -> onset.episode().from())) {
        group.forEach(
            onset -> doubts.add(new Span(onset.episode().from() - 1, onset.episode().from() + 1)));
      }
    }
    return new FormResult(breaches, Truth.during(doubts), frame.basisOfPass(truth));
  }

  /** Looks back through unknown time for the last tick at which the episode had not begun. */
  private static Onset onset(Truth truth, Span episode) {
    long earliest = episode.from();
    if (truth.at(earliest - 1) == -Truth.HINT) {
      return new Onset(earliest, episode, Truth.HINT);
    }
    while (earliest > Ticks.BEGINNING && Math.abs(truth.at(earliest - 1)) < Truth.SURE) {
      earliest = truth.stepAt(earliest - 1).from();
    }
    boolean wasFalse = earliest > Ticks.BEGINNING && truth.at(earliest - 1) < 0;
    return new Onset(earliest, episode, wasFalse ? truth.at(episode.from()) : Truth.UNKNOWN);
  }

  /** The runs of onsets that break the rule. Runs that share an onset are one violation. */
  private List<List<Onset>> groups(List<Onset> onsets, ToLongFunction<Onset> firstTime) {
    List<List<Onset>> groups = new ArrayList<>();
    int grouped = -1;
    for (int first = 0; first + form.times() <= onsets.size(); first++) {
      int last = first + form.times() - 1;
      Span spread =
          new Span(firstTime.applyAsLong(onsets.get(first)), onsets.get(last).episode().from());
      if (form.within() == null || first == last || !spread.longerThan(form.within())) {
        if (first > grouped) {
          groups.add(new ArrayList<>());
        }
        groups
            .get(groups.size() - 1)
            .addAll(onsets.subList(Math.max(first, grouped + 1), last + 1));
        grouped = last;
      }
    }
    return groups;
  }

  private RawViolation breach(List<Onset> group) {
    List<Span> episodes = group.stream().map(Onset::episode).toList();
    List<Onset> firm = group.stream().filter(onset -> onset.grade() >= Truth.SURE).toList();
    int grade = firm.stream().mapToInt(Onset::grade).min().orElse(Truth.SURE + 1);
    String weakness = groups(firm, Onset::earliest).isEmpty() ? RawViolation.HINTED : null;
    if (weakness == null && group.size() == 1) {
      weakness = new ClockSkewCheck(frame).weakness(episodes.get(0));
    }
    return new RawViolation(episodes, grade, null, weakness);
  }
}
