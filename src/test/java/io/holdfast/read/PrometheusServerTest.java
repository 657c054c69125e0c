package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMetrics;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/**
 * The formats as a real Prometheus and promtool write them. It is skipped without them, unless
 * {@code holdfast.requirePrometheus} is set.
 */
class PrometheusServerTest extends InScratch {
  private static final String READY = "Server is ready to receive web requests";

  @Test
  void everyExportOfASyntheticUpgradeShowsItsPlantedOutage()
      throws IOException, InterruptedException {
    boolean installed =
        Stream.of("prometheus", "promtool").allMatch(PrometheusServerTest::isOnPath);
    assertTrue(
        installed || !Boolean.getBoolean("holdfast.requirePrometheus"),
        "prometheus and promtool are required");
    Assumptions.assumeTrue(installed, "no prometheus and promtool on the PATH");
    Path samples =
        write(
            "samples.openmetrics",
            FakeMetrics.upgrade()
                .condition("dns", "Available", "NoPods", 0, "30m", "32m30s")
                .openMetrics(","));
    Path data = folder.resolve("data");
    Run loaded =
        Shared.exec("promtool", "tsdb", "create-blocks-from", "openmetrics", samples, data);
    assertEquals(0, loaded.exit(), loaded.out());
    List<Path> exports = new ArrayList<>(List.of(samples));
    String address = freeAddress();
    Process server =
        new ProcessBuilder(
                "prometheus",
                "--config.file=" + write("prometheus.yml", "{}"),
                "--storage.tsdb.path=" + data,
                "--storage.tsdb.retention.time=100y",
                "--web.listen-address=" + address)
            .redirectErrorStream(true)
            .start();
    // Reading its log cannot be interrupted, so a server that hangs is stopped.
    CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(server::destroy);
    try {
      awaitReady(server);
      String api = "http://" + address + "/api/v1/";
      String query = documentedQuery();
      long end = FakeMetrics.seconds("119m30s");
      exports.add(write("raw.json", get(api + "query?time=" + end, query)));
      exports.add(
          write(
              "range.json",
              get(
                  api + "query_range?step=30s&start=" + FakeMetrics.seconds("0s") + "&end=" + end,
                  query.replaceFirst("\\[\\w+]$", ""))));
    } finally {
      server.destroy();
      server.waitFor();
    }
    exports.add(write("dump.txt", Shared.exec("promtool", "tsdb", "dump", data).out()));
    if (Shared.exec("promtool", "tsdb", "--help").out().contains("dump-openmetrics")) {
      exports.add(
          write(
              "dump.openmetrics", Shared.exec("promtool", "tsdb", "dump-openmetrics", data).out()));
    }
    for (Path export : exports) {
      Run run = Run.check(export);
      assertEquals("clusteroperator/dns", run.subjects("fail"), export + run.err());
      JsonNode outage = run.violation("co-available", "dns");
      assertEquals(
          "NoPods 2026-03-01T10:30:00Z 2026-03-01T10:32:00Z",
          Stream.of("reason", "from", "to")
              .map(field -> outage.get(field).asText().replace(".000Z", "Z"))
              .collect(Collectors.joining(" ")),
          export.toString());
      assertEquals(
          "4.21.0 Completed",
          run.fact("toVersion") + " " + run.fact("upgradeResult"),
          export.toString());
    }
  }

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  private static String documentedQuery() throws IOException {
    return Pattern.compile("'query=(.*)'")
        .matcher(Files.readString(Path.of("docs/prometheus.md")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  private static void awaitReady(Process server) throws IOException {
    BufferedReader log = server.inputReader(UTF_8);
    StringBuilder text = new StringBuilder();
    while (text.indexOf(READY) < 0) {
      String line = log.readLine();
      assertNotNull(line, text.toString());
      text.append(line).append('\n');
    }
  }

  private static byte[] get(String address, String query) throws IOException {
    try (InputStream answer =
        URI.create(address + "&query=" + URLEncoder.encode(query, UTF_8))
            .toURL()
            .openConnection(Proxy.NO_PROXY)
            .getInputStream()) {
      return answer.readAllBytes();
    }
  }
}
