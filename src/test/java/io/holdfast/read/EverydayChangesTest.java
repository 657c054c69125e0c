package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Everyday edits to files must not make a failure pass, nor a healthy recording fail. */
class EverydayChangesTest extends InScratch {
  private static final long SEED = 20260301;
  private static final int COMBINATIONS = 40;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final String HEALTHY = Manifests.operator("bystander", "4.21.0");
  private static final String TABLE =
      "NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\n";

  /** One change to one file, which is given as its path and its text. */
  private record Change(String name, UnaryOperator<Map.Entry<String, String>> edit) {}

  private static final List<Change> CHANGES =
      List.of(
          renamed("numbered", path -> path.replaceFirst("(\\.\\w+)?$", " (1)$1")),
          renamed("no extension", path -> path.replaceFirst("\\.\\w+$", "")),
          renamed("backup", path -> path + ".bak"),
          renamed("called a log", path -> path.replaceFirst("(\\.\\w+)?$", ".log")),
          renamed("called secret", path -> path.replaceFirst("([^/]+)$", "secrets-store-$1")),
          renamed("moved deep", path -> "case/attachments/" + path),
          renamed("moved into a dump", path -> Dump.CONFIG + path.replace('/', '-')),
          renamed(
              "moved into a namespace",
              path -> "namespaces/widgets/copies/copy of " + path.replace('/', '-')),
          edited(
              "JSON with tabs",
              text -> values(text, tree -> tree.toPrettyString().replace("  ", "\t"))),
          edited("JSON on one line", text -> values(text, JsonNode::toString)),
          edited("YAML", text -> values(text, EverydayChangesTest::yaml)),
          edited("indented", text -> text.indent(4)),
          edited("CRLF", text -> text.replace("\n", "\r\n")),
          edited("joined before", text -> text + HEALTHY),
          edited("joined after", text -> HEALTHY + text),
          edited("joined with a mark", text -> HEALTHY + "---\n" + text),
          edited(
              "after many objects",
              text ->
                  "---\napiVersion: v1\nkind: Service\nmetadata: {name: s}\n".repeat(1500)
                      + "---\n"
                      + text),
          edited(
              "in a List",
              text ->
                  values(
                      text,
                      tree ->
                          "{\"apiVersion\":\"v1\",\"items\":[" + tree + "],\"kind\":\"List\"}")),
          edited("in an array", text -> values(text, tree -> "[" + tree + "]")),
          edited(
              "under a key",
              text -> values(text, tree -> "{\"result\":{\"resources\":[" + tree + "]}}")),
          edited("in a string", text -> JSON.createObjectNode().put("stdout", text).toString()),
          edited("fenced", text -> "We saw this:\n\n```\n" + text + "\n```\n"),
          edited("after a prompt", text -> "$ oc get all\n" + text),
          edited(
              "after stderr",
              text ->
                  "E0301 10:00:00.123456   1 memcache.go:287] couldn't get resource list\n" + text),
          prefixed("> "),
          prefixed("2026-03-01T10:00:00.1234567Z "),
          prefixed("[pod/gather] "),
          prefixed("out: "),
          prefixed("INFO "),
          prefixed("saved.yaml:"),
          prefixed("# "));

  private static Change renamed(String name, UnaryOperator<String> rename) {
    return new Change(name, file -> Map.entry(rename.apply(file.getKey()), file.getValue()));
  }

  private static Change edited(String name, UnaryOperator<String> edit) {
    return new Change(name, file -> Map.entry(file.getKey(), edit.apply(file.getValue())));
  }

  private static Change prefixed(String prefix) {
    return edited(
        "prefix " + prefix,
        text -> text.lines().map(line -> prefix + line + "\n").collect(Collectors.joining()));
  }

  /** Writes each document again. Text that is no JSON or YAML of objects stays as it is. */
  private static String values(String text, Function<JsonNode, String> write) {
    ObjectMapper mapper = text.stripLeading().matches("(?s)[{\\[].*") ? JSON : YAML;
    try (MappingIterator<JsonNode> documents =
        mapper
            .reader()
            .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .forType(JsonNode.class)
            .readValues(text)) {
      List<JsonNode> all = documents.readAll();
      return all.isEmpty() || !all.stream().allMatch(JsonNode::isContainerNode)
          ? text
          : all.stream().map(write).collect(Collectors.joining("\n", "", "\n"));
    } catch (IOException e) {
      return text;
    }
  }

  private static String yaml(JsonNode tree) {
    try {
      return YAML.writeValueAsString(tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Stream<Arguments> samples() throws IOException {
    List<Arguments> samples = new ArrayList<>();
    try (Stream<Path> folders = Files.list(Path.of("samples"))) {
      for (Path sample : folders.filter(Files::isDirectory).sorted().toList()) {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(sample)) {
          for (Path file : all.filter(Files::isRegularFile).toList()) {
            files.put(sample.relativize(file).toString(), Files.readString(file));
          }
        }
        samples.add(Arguments.of(Named.of(sample.toString(), files)));
      }
    }
    Map<String, String> single =
        new TreeMap<>(
            Map.of(
                "down.yaml",
                Manifests.operator("dns", "4.21.0", "Available=False 5m Down"),
                "degraded-list.yaml",
                Manifests.list(
                    Manifests.operator("dns", "4.21.0", "Degraded=True 5m Bad"),
                    Manifests.operator("etcd", "4.21.0")),
                "healthy.yaml",
                Manifests.operator("dns", "4.21.0"),
                "down.txt",
                TABLE + "dns    4.21.0    False       False         False      5m\n",
                "healthy.txt",
                TABLE + "dns    4.21.0    True        False         False      5m\n",
                "lines.txt",
                FakeMonitor.monitored("0s", "9m")
                    .abnormalSpan("dns", "Available=False", "Down", "1m", "2m")
                    .textLines(),
                "changes.csv",
"""
time,operator,type,status
2026-03-01 10:00,dns,Available,False
2026-03-01 10:05,dns,Available,True
"""));
    single.forEach((name, text) -> samples.add(Arguments.of(Named.of(name, Map.of(name, text)))));
    return samples.stream();
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aFailureNeverPassesAndAHealthyRecordingNeverFails(Map<String, String> files) {
    int original = check("original", files, List.of(), false, false);
    assertTrue(original == 0 || original == 1, "exit " + original);
    Random random = new Random(SEED);
    List<List<Change>> trials = new ArrayList<>(CHANGES.stream().map(List::of).toList());
    for (int i = 0; i < COMBINATIONS; i++) {
      trials.add(random.ints(2 + i % 2, 0, CHANGES.size()).mapToObj(CHANGES::get).toList());
    }
    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < trials.size(); i++) {
      boolean named = random.nextBoolean();
      if (check("trial" + i, files, trials.get(i), true, named) == 1 - original) {
        wrong.add(
            trials.get(i).stream().map(Change::name).toList()
                + (named ? " named" : " in a folder"));
      }
    }
    assertEquals(List.of(), wrong, "these gave exit " + (1 - original));
  }

  private int check(
      String name,
      Map<String, String> files,
      List<Change> changes,
      boolean besideHealthy,
      boolean named) {
    List<Path> paths = new ArrayList<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      Map.Entry<String, String> changed = file;
      for (Change change : changes) {
        changed = change.edit().apply(changed);
      }
      paths.add(write(name + "/" + changed.getKey(), changed.getValue()));
    }
    if (besideHealthy) {
      paths.add(write(name + "/bystander.yaml", HEALTHY));
    }
    return Run.of("check", named ? paths : folder.resolve(name)).exit();
  }
}
