package io.holdfast.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Archives;
import io.holdfast.testing.FakeMetrics;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Olm;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Small valid inputs, from which the fuzzer starts. */
final class Seeds {
  private Seeds() {}

  static List<byte[]> of(String target) throws IOException {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan("etcd", "Available=False", "Down", "20m", "21m")
            .nodeStep("master-0", "Drain", "61m", "62m")
            .pod("a-1", "master-0", "Created", "61m");
    FakeMetrics metrics = FakeMetrics.upgrade().drop(labels -> true, "1m30s", "2h");
    String list =
        Manifests.list(
            Manifests.operator("etcd", "4.21.0", "Degraded=True 10m"),
            Manifests.clusterVersion("4.21.0", null),
            Olm.csv(Olm.INSTALL));
    String saved =
        Run.withInput(
                list.getBytes(UTF_8), "timeline", "-", "--format", "json", "--subject", "none")
            .out();
    List<String> pastes =
        files("src/test/resources/pastes", ".case").stream()
            .map(text -> text.split("=====\n", 2)[1])
            .toList();
    return switch (target) {
      case "paste" -> bytes(pastes.stream());
      case "log" ->
          bytes(
              Stream.concat(
                  Stream.of(monitor.textLines(), monitor.buildLog(), metrics.openMetrics(", ")),
                  pastes.stream().filter(text -> text.contains("Status for"))));
      case "table" ->
          bytes(
              Stream.of(
"""
Time;Operator;Type;Status
14.03.2026 10:00;dns;Degraded;TRUE
3/14/26 3:04 PM;dns;Degraded;no
""",
                  "at,csv,phase\n10:00,a,Failed\n",
                  Run.withInput(list.getBytes(UTF_8), "timeline", "-", "--format", "csv").out()));
      case "json" ->
          bytes(
              Stream.of(
                  monitor.intervals('A'),
                  monitor.intervals('B'),
                  monitor.intervals('C'),
                  monitor.itemPerLine(),
                  metrics.json(),
                  new YAMLMapper().readTree(list).toString(),
                  saved));
      case "intervals" ->
          bytes(
              Stream.of(
                  monitor.intervals('C'),
                  new YAMLMapper().readTree(monitor.intervals('C')).toPrettyString(),
"""
[{"locator":{"keys":{"namespace":"openshift-dns","pod":"a","node":"n"}},"source":"PodState","message":{"reason":"Killing",
"humanMessage":"\\u0041\\n","annotations":{"reason":"GracefulDelete","cause":"ErrImagePull"}},"from":"2026-03-01T10:00:00Z","to":"2026-03-01T10:00:09Z"},
{"locator":{"keys":{"a":"b"}},"display":true,"from":"2026-03-01T10:00:00Z","to":null},
{"locator":"clusteroperator/dns","message":"condition/Degraded status/True changed: x","from":"2026-03-01T10:00:05Z"}]
"""));
      case "link" ->
          bytes(
              Stream.of(
                  "https://prow.example.test/view/gs/b1/logs/job/12/a?b",
                  "gs://b1/pr-logs/pull/org_repo/3/job/12"));
      case "yaml" ->
          bytes(
              Stream.concat(
                  Stream.of(list),
                  files("samples", ".yaml").stream().filter(text -> text.length() < 6000)));
      case "archive" ->
          List.of(
              Archives.pack("tar", Map.of("namespaces/a/core/events.yaml", list.getBytes(UTF_8))),
              Archives.pack("zip", Map.of("co.yaml", list.getBytes(UTF_8))),
              Archives.compress("gz", list.getBytes(UTF_8)));
      default ->
          bytes(
              files("invariants", ".yaml").stream()
                  .map(
                      text ->
                          text.substring(
                              0,
                              text.length() < 2500
                                  ? text.length()
                                  : text.lastIndexOf("\n-", 2500) + 1)));
    };
  }

  private static List<String> files(String folder, String ending) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> all = Files.walk(Path.of(folder))) {
      for (Path file : all.filter(path -> path.toString().endsWith(ending)).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  private static List<byte[]> bytes(Stream<String> texts) {
    return texts.map(text -> text.getBytes(UTF_8)).toList();
  }
}
