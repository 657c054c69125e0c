package io.holdfast.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.Run;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class InertiaProperties {
  private static Run replay(List<Integer> gaps, String available, String degraded) {
    FakeMonitor monitor = FakeMonitor.monitored("0s", "2h");
    int at = 1;
    for (int i = 0; i < gaps.size(); i++) {
      at += gaps.get(i);
      monitor
          .change(
              "dns",
              "Available=" + List.of("False", "True", "Unknown", "False", "True").get(i % 5),
              "R" + i,
              at + "s")
          .change("dns", "Degraded=" + (i % 2 == 0 ? "True" : "False"), "A_B", at + "s");
    }
    return Run.withInput(
        monitor.intervals('C').getBytes(UTF_8),
        "replay",
        "-",
        "--format",
        "json",
        "--subject",
        "dns",
        "--available-inertia",
        available,
        "--degraded-inertia",
        degraded);
  }

  private static double outage(Run run, String rule) {
    return run.after().result(rule, "dns").findValues("seconds").stream()
        .mapToDouble(JsonNode::asDouble)
        .sum();
  }

  @Property(tries = 100, seed = "6")
  void addingNoInertiaChangesNothing(
      @ForAll @Size(min = 1, max = 9) List<@IntRange(max = 700) Integer> gaps) {
    JsonNode scenario = replay(gaps, "0s", "2m").scenario();
    assertEquals(scenario.get("before"), scenario.get("after"));
  }

  @Property(tries = 100, seed = "6")
  void aLongerInertiaNeverAddsOutage(
      @ForAll @Size(min = 1, max = 9) List<@IntRange(max = 700) Integer> gaps,
      @ForAll @IntRange(max = 400) int shorter,
      @ForAll @IntRange(max = 400) int more) {
    Run one = replay(gaps, shorter + "s", (120 + shorter) + "s");
    Run other = replay(gaps, (shorter + more) + "s", (120 + shorter + more) + "s");
    Stream.of("co-available", "co-not-degraded")
        .forEach(rule -> assertTrue(outage(other, rule) <= outage(one, rule), rule));
  }
}
