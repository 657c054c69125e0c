package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** A log and events record the same changes, and any of the events may be lost. */
class DumpProperties {
  /** The seconds at which Degraded flips, starting from False. Some lie within a second or two. */
  private static List<Integer> flips(List<Integer> gaps) {
    List<Integer> seconds = new ArrayList<>();
    gaps.forEach(
        gap ->
            seconds.add(
                (seconds.isEmpty() ? 60 : seconds.get(seconds.size() - 1))
                    + (gap < 100 ? gap % 4 : gap)));
    return seconds;
  }

  private static Run timeline(
      List<Integer> flips, int lostEvents, boolean logged, boolean lagging) {
    Dump dump = new Dump();
    for (int i = 0; i < flips.size(); i++) {
      String state = "Degraded=" + (i % 2 == 0 ? "True" : "False");
      if ((lostEvents >> i & 1) == 0) {
        dump.event(state, flips.get(i) + (lagging ? 1 : 0) + "s");
      }
      if (logged) {
        dump.logUpdate(state, "Reason" + i, flips.get(i) + "s");
      }
      dump.operator("etcd", state + " " + flips.get(i) + "s");
    }
    return Run.withInput(Archives.pack("tar", dump.under("")), "timeline", "--format", "json", "-");
  }

  @Property(tries = 300, seed = "3")
  void aWholeLogGivesEveryChangeWhateverTheEventsLose(
      @ForAll @Size(min = 1, max = 10) List<@IntRange(max = 300) Integer> gaps,
      @ForAll @IntRange(max = 1023) int lost,
      @ForAll boolean lagging) {
    List<Integer> flips = flips(gaps);
    assertEquals(
        flips.stream().map(second -> FakeMonitor.at(second + "s").toString()).toList(),
        timeline(flips, lost, true, lagging).changes("etcd", "Degraded").stream()
            .map(change -> change.get("at").asText())
            .toList());
  }

  @Property(tries = 300, seed = "3")
  void noLossChangesTheLastState(
      @ForAll @Size(min = 1, max = 10) List<@IntRange(max = 300) Integer> gaps,
      @ForAll @IntRange(max = 1023) int lost,
      @ForAll boolean lagging) {
    List<Integer> flips = flips(gaps);
    List<JsonNode> changes = timeline(flips, lost, false, lagging).changes("etcd", "Degraded");
    JsonNode last = changes.get(changes.size() - 1);
    assertEquals(flips.size() % 2 == 1 ? "True" : "False", last.get("value").asText());
    assertEquals(FakeMonitor.at("100m").toString(), last.get("until").asText());
    Duration error =
        Duration.between(
            FakeMonitor.at(flips.get(flips.size() - 1) + "s"),
            Instant.parse(last.get("at").asText()));
    assertTrue(error.abs().toSeconds() <= 2, changes.toString());
  }
}
