package io.holdfast.bench;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.holdfast.knowledge.OpenShiftKnowledge;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * The items of a made-up upgrade, three hours long: operators, six node updates, and as many others
 * as are asked for. Of those, two thirds are about pods, and two thirds of these pods are the
 * platform's.
 */
public final class SyntheticRun {
  /** The one operator that misbehaves: it is Progressing while nodes update. */
  public static final String CULPRIT = "console";

  private static final Instant START = Instant.parse("2026-03-01T09:00:00Z");
  private static final int SECONDS = 3 * 3600;
  private static final int NODES = 6;
  private static final int NODES_FROM = 6000;
  private static final List<String> LIFE =
      List.of(
          "Created",
          "Scheduled",
          "ContainerWait",
          "Pulled",
          "Started",
          "ContainerStart",
          "Ready",
          "Killing",
          "GracefulDelete",
          "NotReady",
          "Deleted");
  private static final List<String> TEXTS =
      List.of(
          "Container image \"registry.example.test/ocp/release@sha256:0123456789abcdef\" already"
              + " present on machine",
          "Readiness probe error: Get \"https://10.129.0.7:8443/healthz\": refused\nbody:",
          "größe 5 µs, 节点 ✔ 🚀 <b>&</b> C:\\data\\",
          "saw \"},\n{\"locator\": {\"keys\": {\"clusteroperator\": \"etcd\"}}",
          "Status for clusteroperator/dns changed: Degraded changed from False to True",
          "",
          "Started container proxy",
          "Stopping container proxy");

  private final Random random;
  private final List<String> namespaces = new ArrayList<>();
  private final List<Item> operatorItems = new ArrayList<>();
  private final List<Pod> pods = new ArrayList<>();

  /** Times are seconds into the run. */
  public record Item(
      String source,
      Map<String, String> keys,
      String reason,
      String text,
      Map<String, String> notes,
      int from,
      int to) {
    /** The item as origin writes it. */
    public Map<String, Object> fields() {
      Map<String, String> annotations = new TreeMap<>(notes);
      annotations.put("reason", reason);
      return object(
          "level",
          "Info",
          "source",
          source,
          "locator",
          object("type", "Kind", "keys", new TreeMap<>(keys)),
          "message",
          object("reason", reason, "cause", "", "humanMessage", text, "annotations", annotations),
          "from",
          START.plusSeconds(from).toString(),
          "to",
          START.plusSeconds(to).toString());
    }
  }

  private record Pod(Map<String, String> keys, Iterator<String> life) {}

  public SyntheticRun(long seed) {
    random = new Random(seed);
    Map<String, String> cluster = Map.of("clusterversion", "cluster");
    operatorItems.add(
        new Item("KubeEvent", cluster, "UpgradeStarted", "version/4.21.0", Map.of(), 600, 600));
    OpenShiftKnowledge.builtIn()
        .operators()
        .forEach(
            (name, operator) -> {
              operator.pods().stream()
                  .filter(workload -> !workload.contains("/"))
                  .forEach(namespaces::add);
              int from = name.equals("machine-config") ? NODES_FROM : 700 + random.nextInt(4500);
              int to = name.equals("machine-config") ? 9900 : from + 40 + random.nextInt(300);
              addEpisode(name, "Progressing", from, to);
              operatorItems.add(
                  new Item(
                      "ClusterOperatorMonitor",
                      Map.of("clusteroperator", name),
                      "",
                      "versions: operator 4.20.1 -> 4.21.0",
                      Map.of(),
                      to,
                      to));
              for (int at = random.nextInt(600); at < SECONDS - 10; at += 600) {
                addEpisode(name, "Checking", at, at + 5);
              }
            });
    addEpisode(CULPRIT, "Progressing", 7000, 7014);
    for (int node = 0; node < NODES; node++) {
      int from = NODES_FROM + 60 + 600 * node;
      for (String phase : List.of("Drain", "OperatingSystemUpdate", "Reboot")) {
        operatorItems.add(
            new Item(
                "NodeState",
                Map.of("node", "node-" + node),
                "NodeUpdate",
                "",
                Map.of("phase", phase),
                from,
                from + 150));
        from += 150;
      }
    }
    operatorItems.add(
        new Item("KubeEvent", cluster, "UpgradeComplete", "version/4.21.0", Map.of(), 9950, 9950));
    operatorItems.sort(Comparator.comparingInt(Item::from));
  }

  private void addEpisode(String operator, String condition, int from, int to) {
    Map<String, String> keys = Map.of("clusteroperator", operator);
    Map<String, String> during = Map.of("condition", condition, "status", "True");
    operatorItems.add(
        new Item("ClusterOperatorMonitor", keys, "Working", "at work", during, from, from));
    operatorItems.add(new Item("OperatorState", keys, "Working", "at work", during, from, to));
    operatorItems.add(
        new Item(
            "ClusterOperatorMonitor",
            keys,
            "AsExpected",
            "",
            Map.of("condition", condition, "status", "False"),
            to,
            to));
  }

  /** Hands out the items in time order, for as long as {@code done} rises from 0 to 1. */
  public void generate(Consumer<Item> out, DoubleSupplier done) {
    int written = 0;
    for (double share = 0; share < 1; share = done.getAsDouble()) {
      int now = (int) (share * SECONDS);
      while (written < operatorItems.size() && operatorItems.get(written).from() <= now) {
        out.accept(operatorItems.get(written++));
      }
      out.accept(random.nextInt(3) > 0 ? ofPod(now) : other(now));
    }
    operatorItems.subList(written, operatorItems.size()).forEach(out);
  }

  /** Writes an interval file of about so many bytes, laid out as origin's are. */
  void write(Path file, long size) throws IOException {
    DefaultIndenter indent = new DefaultIndenter("    ", "\n");
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(indent)
            .withArrayIndenter(indent);
    Files.createDirectories(file.getParent());
    try (CountingOutputStream out =
            new CountingOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        JsonGenerator json =
            new ObjectMapper()
                .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .createGenerator(out)
                .setPrettyPrinter(layout)) {
      json.writeStartObject();
      json.writeArrayFieldStart("items");
      generate(
          item -> {
            try {
              json.writePOJO(item.fields());
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          },
          () -> (double) out.getByteCount() / size);
    }
  }

  private Item ofPod(int now) {
    pods.removeIf(pod -> !pod.life().hasNext());
    if (pods.size() < 50) {
      String namespace = random.nextInt(3) > 0 ? pick(namespaces) : "e2e-test-" + word(4);
      String name = "server" + (char) ('a' + random.nextInt(4)) + "-7d9c6b8f5-" + word(5);
      pods.add(
          new Pod(
              Map.of(
                  "namespace",
                  namespace,
                  "pod",
                  name,
                  "node",
                  "node-" + random.nextInt(NODES),
                  "uid",
                  word(36)),
              LIFE.iterator()));
    }
    Pod pod = pick(pods);
    String reason = pod.life().next();
    boolean event = List.of("Pulled", "Started", "Killing").contains(reason);
    return new Item(
        event ? "KubeEvent" : "PodMonitor",
        pod.keys(),
        reason,
        reason.equals("Pulled") ? pick(TEXTS) + " in " + word(8) : pick(TEXTS),
        reason.equals("ContainerWait")
            ? Map.of("cause", "ContainerCreating")
            : Map.of("count", "1"),
        now,
        now);
  }

  private Item other(int now) {
    Map<String, String> keys =
        switch (random.nextInt(3)) {
          case 0 -> Map.of("alert", "TargetDown", "namespace", pick(namespaces));
          case 1 -> Map.of("e2e-test", "[sig-node] pods should restart [Suite:k8s] " + word(10));
          default ->
              Map.of("backend-disruption-name", "ingress-new-connections", "connection", "new");
        };
    return new Item(
        "Other",
        keys,
        "Noted",
        pick(TEXTS),
        Map.of(),
        now,
        Math.min(SECONDS, now + random.nextInt(300)));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private String word(int length) {
    StringBuilder word = new StringBuilder();
    while (word.length() < length) {
      word.append("bcdfghjklmnpqrstvwxz2456789".charAt(random.nextInt(27)));
    }
    return word.toString();
  }

  private static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put((String) pairs[i], pairs[i + 1]);
    }
    return object;
  }
}
