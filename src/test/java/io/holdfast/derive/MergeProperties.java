package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Properties of the whole command, over random stories in several formats at once. */
class MergeProperties {
  private Scratch scratch;

  @BeforeTry
  void createFolder() throws IOException {
    scratch = new Scratch(Files.createTempDirectory("holdfast"));
  }

  @AfterTry
  void deleteFolder() throws IOException {
    try (Stream<Path> files = Files.walk(scratch.folder())) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static FakeMonitor monitor(Random random) {
    FakeMonitor monitor = FakeMonitor.upgrade();
    for (String operator : List.of("dns", "ingress")) {
      for (String state : List.of("Available=False", "Degraded=True", "Progressing=True")) {
        int at = 20 + random.nextInt(9000);
        while (at < 5000) {
          int end = at + (random.nextBoolean() ? random.nextInt(3) : random.nextInt(900));
          monitor.abnormalSpan(
              operator,
              state,
              random.nextBoolean() ? "IngressUnavailable" : "Reconciling",
              at + "s",
              end + "s");
          at = end + 1 + (random.nextBoolean() ? random.nextInt(3) : random.nextInt(4000));
        }
      }
    }
    return monitor;
  }

  @Property(tries = 40, seed = "4")
  void orderAndDuplicatesChangeNothing(@ForAll Random random) {
    FakeMonitor monitor = monitor(random);
    Path best = scratch.write("events.json", monitor.intervals('C'));
    List<Path> inputs =
        new ArrayList<>(
            List.of(
                best,
                scratch.write("log.txt", monitor.buildLog()),
                scratch.write("spans.json", monitor.spansOnly()),
                scratch.write("lines.txt", monitor.textLines())));
    Run all = Run.check(inputs);
    assertEquals(Run.check(best).resultSummaries(), all.resultSummaries());
    inputs.addAll(List.copyOf(inputs.subList(0, random.nextInt(4))));
    Collections.shuffle(inputs, random);
    assertEquals(all, Run.check(inputs));
    assertEquals(
        all.resultSummaries(),
        Run.check(inputs, scratch.write("copy.json", monitor.intervals('C'))).resultSummaries());
  }

  @Property(tries = 60, seed = "5")
  void aCutNeverTurnsAFailureIntoAPass(@ForAll Random random) {
    FakeMonitor monitor = monitor(random);
    String whole = random.nextBoolean() ? monitor.intervals('C') : monitor.buildLog();
    Run cut =
        Run.check(scratch.write("cut", whole.substring(0, random.nextInt(whole.length() - 60))));
    assertNotEquals(0, cut.exit());
    for (JsonNode result : Run.check(scratch.write("whole", whole)).all("results")) {
      if (result.get("verdict").asText().equals("fail")) {
        String passed = result.get("rule") + " " + result.get("subject") + " \"pass\"";
        assertEquals(
            List.of(),
            cut.resultSummaries().stream().filter(finding -> finding.startsWith(passed)).toList());
      }
    }
  }
}
