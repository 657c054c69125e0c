package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The set {@code kubernetes} against the health that Argo CD's contributors expect of their
 * fixtures.
 */
class RealKindsTest {
  @Test
  void agreesWithArgoCd() throws IOException {
    Run run = Run.check(Shared.path("data/kinds/objects.json.gz"), "--rules", "kubernetes");
    Map<String, String> verdicts = new HashMap<>();
    run.all("results").stream()
        .filter(result -> result.get("rule").asText().equals("k8s-healthy-at-capture"))
        .forEach(
            result ->
                verdicts.put(
                    result.path("subject").asText().replaceFirst(".*/", ""),
                    result.get("verdict").asText()));
    List<String> pairs =
        Files.readAllLines(Shared.path("data/kinds/health.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .map(row -> row[1] + " " + verdicts.get(row[0]))
            .toList();
    double healthy = (double) pairs.stream().filter(pair -> pair.startsWith("Healthy ")).count();
    double degraded = (double) pairs.stream().filter(pair -> pair.startsWith("Degraded ")).count();
    assertTrue(
        Collections.frequency(pairs, "Healthy pass") + Collections.frequency(pairs, "Degraded fail")
            >= 0.85 * (healthy + degraded));
    assertTrue(Collections.frequency(pairs, "Degraded pass") <= 0.08 * degraded);
    assertTrue(Collections.frequency(pairs, "Healthy fail") <= 0.02 * healthy);
  }
}
