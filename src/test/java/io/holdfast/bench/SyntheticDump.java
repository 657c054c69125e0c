package io.holdfast.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The sample must-gather, grown to a size: a twentieth is events, a twentieth is operators' logs,
 * and the rest is other logs, beside ten thousand small files.
 */
final class SyntheticDump {
  private static final int NAMESPACES = 20;
  private static final String EVENT =
"""
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-03-01T10:%1$02d:00Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: server-%2$08x
    namespace: %3$s
    resourceVersion: "%2$d"
  kind: Event
  lastTimestamp: "2026-03-01T10:%1$02d:00Z"
  message: Container image "registry.example.test/ocp/release@sha256:%2$064x"
    already present on machine
  metadata:
    creationTimestamp: "2026-03-01T10:%1$02d:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:type: {}
      manager: kubelet
      operation: Update
    name: server-%2$08x.1898b064b7f82000
    namespace: %3$s
  reason: %4$s
  source:
    component: kubelet
    host: worker-1
  type: Normal
""";

  private final Random random = new Random(1);

  void write(Path folder, long size) throws IOException {
    PathUtils.copyDirectory(Path.of("samples/must-gather"), Files.createDirectories(folder));
    for (int i = 0; i < NAMESPACES; i++) {
      String name = "openshift-part" + i + "-operator";
      Path namespace = folder.resolve("namespaces/" + name);
      long share = size / NAMESPACES / 20;
      fill(
          namespace.resolve("core/events.yaml"),
          share,
          "apiVersion: v1\nitems:\n",
          () -> event(name),
          "kind: EventList\n");
      List<String> lines = Stream.generate(this::logLine).limit(5000).toList();
      Supplier<String> line =
          () ->
              "2026-03-01T10:41:12."
                  + (100_000_000 + random.nextInt(899_999_999))
                  + lines.get(random.nextInt(lines.size()));
      fill(
          namespace.resolve("pods/part-operator-1/part/part/logs/current.log"),
          share,
          "",
          line,
          "");
      fill(
          namespace.resolve("pods/server-1/server/server/logs/current.log"),
          18 * share,
          "",
          line,
          "");
      for (int file = 0; file < 500; file++) {
        fill(
            namespace.resolve("example.test/widgets/widget-" + file + ".yaml"),
            0,
            "apiVersion: example.test/v1\nkind: Widget\n",
            line,
            "");
      }
    }
  }

  /** One in twenty tells of a pod's life. */
  private String event(String namespace) {
    return EVENT.formatted(
        random.nextInt(60),
        random.nextInt(1 << 30),
        namespace,
        random.nextInt(20) == 0 ? "Started" : "Pulled");
  }

  private String logLine() {
    return "Z I0301 10:41:12.000000       1 request.go:%d] Waited for %d.%dms due to client-side throttling, not priority and fairness, request: GET:https://172.30.0.1:443/api/v1/namespaces/part-%d/pods\n"
        .formatted(random.nextInt(9), random.nextInt(900), random.nextInt(9), random.nextInt(9));
  }

  private static void fill(Path file, long size, String head, Supplier<String> parts, String tail)
      throws IOException {
    Files.createDirectories(file.getParent());
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(head);
      for (long written = 0; written < size; ) {
        String part = parts.get();
        out.write(part);
        written += part.length();
      }
      out.write(tail);
    }
  }
}
