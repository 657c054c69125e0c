package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.bench.SyntheticRun;
import io.holdfast.evidence.KindRequest;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.read.documents.Documents;
import io.holdfast.read.logs.OperatorLog;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.monitor.scan.IntervalScanner;
import io.holdfast.read.monitor.scan.JsonBytes;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Lines;
import io.holdfast.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fast paths give what the plain parsers give, however a file is laid out or broken. */
class FastPathsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A limit this low turns the interval scanner off. */
  private static final List<String> PLAIN = List.of("--limit", "scalar=" + (JsonBytes.SIZE - 1));

  private static final List<String> ODD_ITEMS =
      List.of(
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'a'}},'message':{'humanMessage':'reason/Ready'},'from':'@'}",
          "{'locator':{'keys':{'ns':'openshift-dns','pod':'b'}},'message':{'reason':'Evicted','annotations':null},'from':'@','to':null}",
          "{'locator':{'keys':{'namespace':'','ns':'openshift-dns','pod':'c'}},'message':{'reason':'Ready'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'d'}},'message':{'reason':'Ready','annotations':{'reason':'GracefulDelete'}},'from':'@','to':'2026-03-01T11:59:00Z'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'e'}},'message':{'reason':'ContainerWait','annotations':{'cause':'ImagePullBackOff'}},'from':'@','to':'2026-03-01T11:59:00.5Z'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'f'}},'message':{'reason':'Scheduled','humanMessage':'Successfully"
              + " assigned a/f to n1'},'from':'@','display':true}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'g','pod':'h'}},'message':{'reason':'Created'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'','deployment':'i'}},'message':{'reason':'ScalingReplicaSet'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'','node':'node-1'}},'message':{'reason':'Reboot'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'j'}},'message':'reason/Created','from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'k'}},'message':null,'tempStructuredMessage':{'reason':'Deleted'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':'l'}},'message':{'reason':'Killing','humanMessage':'\\failed"
              + " liveness probe'},'from':'@'}",
          "{'locator':{'keys':{'namespace':'openshift-dns','pod':null}},'message':{'reason':'Created'},'from':'@','extra':[{},[],false]}",
          "{'locator':'ns/openshift-dns pod/m"
              + " node/n1','message':'reason/Created','from':'@','to':'@'}",
          "{'locator':{'keys':{'clusteroperators':'dns','pods':'n'}},'message':{},'from':'0001-01-01T00:00:00Z','to':''}",
          "{'locator':{'keys':{}},'from':'@'}",
          "{'locator':null}");

  @TempDir Path folder;

  /** Prints JSON with its own choice of white space, key order and escapes. */
  private record Printer(Random random, String gap, boolean shuffled, int escapes) {
    static Printer of(Random random) {
      return new Printer(
          random,
          List.of("", " ", "\n", "\r\n\t", "\n" + " ".repeat(21)).get(random.nextInt(5)),
          random.nextBoolean(),
          List.of(0, 0, 1, 20).get(random.nextInt(4)));
    }

    String print(Object value) {
      if (!(value instanceof Map<?, ?> object)) {
        return value
            .toString()
            .chars()
            .mapToObj(
                c ->
                    c < ' ' || (random.nextInt(1000) < escapes && c < 0xd800)
                        ? String.format("\\u%04x", c)
                        : c == '"' || c == '\\' ? "\\" + (char) c : String.valueOf((char) c))
            .collect(Collectors.joining("", "\"", "\""));
      }
      List<String> fields = new ArrayList<>();
      object.forEach(
          (key, inner) ->
              fields.add(
                  gap + print(key) + (shuffled ? gap : "") + ":" + gap + print(inner) + gap));
      if (shuffled) {
        Collections.shuffle(fields, random);
      }
      return "{" + String.join(",", fields) + "}";
    }
  }

  /** Keeps about one in {@code every} of the operators' items, so that a file can be small. */
  private static String intervals(long seed, int others, int every) {
    Random random = new Random(seed);
    Printer printer = Printer.of(random);
    List<String> items = new ArrayList<>();
    int[] count = {0};
    new SyntheticRun(seed)
        .generate(
            item -> {
              if (!item.keys().containsKey("clusteroperator") || random.nextInt(every) == 0) {
                items.add(printer.print(item.fields()));
              }
              if (random.nextInt(20 * every) == 0) {
                items.add(
                    ODD_ITEMS
                        .get(random.nextInt(ODD_ITEMS.size()))
                        .replace('\'', '"')
                        .replace("@", item.fields().get("from").toString()));
              }
            },
            () -> (double) ++count[0] / others);
    String list =
        "[" + printer.gap() + String.join("," + printer.gap(), items) + printer.gap() + "]";
    return seed % 5 == 0 ? list : "{" + printer.gap() + "\"items\":" + printer.gap() + list + "}\n";
  }

  /** A saved timeline holds everything that was read, with its line. */
  private Run assertSameAsPlainParser(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("e2e-events_20260301-090000.json"), content);
    Run fast = Run.timeline(file);
    Run plain = Run.timeline(file, PLAIN);
    assertEquals(plain.err(), fast.err());
    assertTrue(
        plain.equals(fast),
        () -> StringUtils.left(StringUtils.difference(plain.out(), fast.out()), 400));
    return fast;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void anIntervalFileReadsTheSameInAnyLayout(long seed) throws IOException {
    Run run = assertSameAsPlainParser(intervals(seed, 2500, 1).getBytes(UTF_8));
    assertTrue(run.exit() == 0 && run.out().contains("\"PodTrack\""), run.err());
    assertEquals(
        "clusteroperator/" + SyntheticRun.CULPRIT,
        Run.check(folder, "--no-exceptions", "--only", "co-quiet-during-mco").subjects("fail"));
  }

  @Test
  void theScannerTakesAllButTheLastItem() throws IOException {
    EvidenceBuilder builder =
        new EvidenceBuilder(
            Entry.named("a"),
            new ReadOptions(
                new LimitTracker(Map.of()),
                PasteOptions.NONE,
                () -> OpenShiftKnowledge.builtIn().evidence(),
                false,
                new KindFilter(KindRequest.NONE)));
    String whole = intervals(1, 2500, 1);
    StringWriter rest = new StringWriter();
    IntervalScanner.scan(
            Content.of(new ByteArrayInputStream(whole.getBytes(UTF_8)), "a"),
            new IntervalItems(builder),
            Documents.wantedFields(builder),
            builder)
        .transferTo(rest);
    assertEquals(1, JSON.readTree(rest.toString()).get("items").size());
  }

  @Test
  void truncationIsReportedAtTheSameLine() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      byte[] whole = intervals(round, 60, 100).getBytes(UTF_8);
      assertEquals(
          2,
          assertSameAsPlainParser(Arrays.copyOf(whole, 1000 + random.nextInt(whole.length - 1002)))
              .exit());
    }
  }

  @Test
  void aCorruptByteHasTheSameEffect() throws IOException {
    Random random = new Random(2);
    byte[] wrong = "\"\\{}[],: \n\r\t\0u0-Zn\u00ff\u00c3".getBytes(StandardCharsets.ISO_8859_1);
    int damaged = 0;
    for (int round = 0; round < 300; round++) {
      byte[] content = intervals(round % 20, 40, 200).getBytes(UTF_8);
      content[random.nextInt(content.length)] = wrong[random.nextInt(wrong.length)];
      damaged += assertSameAsPlainParser(content).exit() == 2 ? 1 : 0;
    }
    assertTrue(damaged > 50 && damaged < 280, damaged + " were damaged");
  }

  @Test
  void aFileOfSeveralBuffersIsReadAlikeWholeAndCut() throws IOException {
    byte[] whole = intervals(2, 9000, 1).getBytes(UTF_8);
    assertTrue(whole.length > 3 * JsonBytes.SIZE);
    assertEquals(0, assertSameAsPlainParser(whole).exit());
    assertEquals(2, assertSameAsPlainParser(Arrays.copyOf(whole, 2 * JsonBytes.SIZE)).exit());
  }

  @Test
  void anItemLargerThanTheBufferIsLeftToTheParser() throws IOException {
    String large =
        "{\"locator\":{\"keys\":{\"a\":\"b\"}},\"x\":["
            + "\"filler\",".repeat(JsonBytes.SIZE / 8)
            + "1]},";
    String whole = intervals(1, 500, 1);
    int middle = whole.indexOf('[') + 1;
    assertEquals(
        0,
        assertSameAsPlainParser(
                (whole.substring(0, middle)
                        + ODD_ITEMS.get(15).replace('\'', '"').replace("@", "2026-03-01T09:00:00Z")
                        + ","
                        + large
                        + whole.substring(middle))
                    .getBytes(UTF_8))
            .exit());
  }

  @Test
  void linesAreThoseThatTheJdkFinds() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 40; round++) {
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(30); line > 0; line--) {
        text.append("é {x".repeat(random.nextInt(1 << random.nextInt(16))))
            .append(random.nextBoolean() ? " diff {" : " diff ")
            .append(random.nextBoolean() ? "\r\n" : "\n");
      }
      text.append(random.nextBoolean() ? "" : "last");
      Lines lines =
          Content.of(new ByteArrayInputStream(text.toString().getBytes(UTF_8)), "text").lines();
      for (String expected : text.toString().lines().toList()) {
        assertEquals(expected, lines.next());
        assertEquals(expected.contains(" diff {"), OperatorLog.mayBeStatusLine(lines));
      }
      assertFalse(lines.advance());
    }
  }

  private static String event(Random random) {
    String reason =
        List.of("Pulled", "Pulled", "'Pulled'", "Killing", "\"Started\"", "Reboot")
            .get(random.nextInt(6));
    List<String> fields =
        new ArrayList<>(
            List.of(
                "apiVersion: v1",
                "kind: Event",
                "reason: " + reason,
                "involvedObject:\n    kind: "
                    + (reason.equals("Reboot")
                        ? "Node"
                        : random.nextInt(9) == 0 ? "ClusterServiceVersion" : "Pod")
                    + "\n    name: p"
                    + random.nextInt(9)
                    + "\n    namespace: openshift-dns",
                "lastTimestamp: \"2026-03-01T10:" + (10 + random.nextInt(50)) + ":00Z\"",
                "message: "
                    + List.of(
                            "größe",
                            "|-\n    reason: Killing\n\n    - kind: Event",
                            "'one\n    two'")
                        .get(random.nextInt(3)),
                "metadata:\n    name: e"
                    + random.nextInt()
                    + "\n"
                    + "    managedFields:\n"
                    + "    - fieldsV1:\n"
                    + "        f:reason: {}\n"
                    + "      manager: kubelet"));
    Collections.shuffle(fields, random);
    return "- " + String.join("\n  ", fields) + "\n";
  }

  /** The YAML prefilter runs only on a file at a known path in a dump. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void aDumpsEventsReadTheSameAsAnyOtherFile(long seed) throws IOException {
    Random random = new Random(seed);
    String events = Stream.generate(() -> event(random)).limit(400).collect(Collectors.joining());
    String text =
        "apiVersion: v1\nitems:\n"
            + events
            + (seed % 3 == 0 ? "- kind: [\n" : "")
            + event(random)
            + "kind: EventList\n";
    List<List<String>> read = new ArrayList<>();
    for (String name : List.of("namespaces/a/core/events.yaml", "events.yaml")) {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Run run =
          Run.timeline(Files.writeString(file, seed % 2 == 0 ? text : text.replace("\n", "\r\n")));
      read.add(
          (run.err() + run.out())
              .replace(name, "")
              .lines()
              .filter(line -> line.startsWith("holdfast:") || line.contains("{\"type\":\""))
              .toList());
    }
    assertEquals(read.get(1), read.get(0));
    assertTrue(
        seed % 3 == 0 ? read.get(0).get(0).contains("not valid YAML") : read.get(0).size() > 20);
  }
}
