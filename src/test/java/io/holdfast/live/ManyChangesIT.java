package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** A large watch in a heap of 256 MiB. */
class ManyChangesIT extends OnLocalCluster {
  private static final int OBJECTS = 5000;

  /** An even number. With 20 there are 100,000 changes, which take minutes to write. */
  private static final int ROUNDS = Integer.getInteger("holdfast.rounds", 4);

  private static final int WRITERS = 4;

  @Test
  void noChangeIsLost() throws Exception {
    writeRounds(0, 0);
    RunningWatch watch =
        RunningWatch.startProcess(
            folder, admin, "--kind", "widgets", "--assert", "Ready=True", "--max-violations", "1");
    writeRounds(1, ROUNDS);
    Run run = watch.finish();
    assertEquals(1, run.exit(), StringUtils.right(run.err(), 1000));
    assertEquals(List.of(), run.warningCodes());
    assertEquals(
        Map.of(ROUNDS / 2, (long) OBJECTS),
        run.all("results").stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.get("violationCount").asInt(), Collectors.counting())));
  }

  /** Each round turns every object's condition around. */
  private void writeRounds(int first, int last) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(WRITERS);
    List<Future<?>> writers = new ArrayList<>();
    for (int writer = 0; writer < WRITERS; writer++) {
      int own = writer;
      writers.add(
          pool.submit(
              () -> {
                for (int round = first; round <= last; round++) {
                  for (int i = own; i < OBJECTS; i += WRITERS) {
                    cluster.store(
                        "/registry/example.test/widgets/default/w" + i,
                        """
                        {"apiVersion":"example.test/v1","kind":"Widget","metadata":{"name":"w%s","namespace":"default","uid":"%1$s"},
                        "status":{"conditions":[{"type":"Ready","status":"%s"}]}}\
                        """
                            .formatted(i, round % 2 == 0 ? "True" : "False"));
                  }
                }
                return null;
              }));
    }
    pool.shutdown();
    for (Future<?> writer : writers) {
      writer.get();
    }
  }
}
