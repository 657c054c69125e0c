package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.app.RuleJobs;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The saved fields give the same results as whole objects, so a reader that needs a new field fails
 * here.
 */
class KeptFieldsTest extends InScratch {
  private static final List<String> SETS =
      List.of("default", "extended", "kubernetes", "cluster", "preflight");
  private static final RuleSet RULES = RuleJobs.load(RuleLoader.Choice.of(SETS));

  private static KeptFields fieldsOf(JsonNode object) {
    String[] version = ("/" + object.path("apiVersion").asText()).split("/", -1);
    return new KeptFields(
        new ApiResource(
            version[version.length - 2],
            version[version.length - 1],
            "",
            object.path("kind").asText(),
            true,
            true,
            Set.of(),
            Set.of(),
            Set.of()),
        RULES);
  }

  private static List<JsonNode> objectsIn(Path root) throws IOException {
    List<JsonNode> objects = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".yaml")).sorted().toList()) {
        for (JsonNode document :
            new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(file.toFile())
                .readAll()) {
          (document.has("items") ? document.get("items").valueStream() : Stream.of(document))
              .filter(one -> one.has("kind") && one.has("status"))
              .forEach(objects::add);
        }
      }
    }
    return objects;
  }

  private void assertSameResults(List<JsonNode> objects) {
    List<String> seen = new ArrayList<>();
    for (List<? extends JsonNode> version :
        List.of(objects, objects.stream().map(one -> fieldsOf(one).of(one)).toList())) {
      Path file =
          write(
              "objects.json",
              version.stream()
                  .map(JsonNode::toString)
                  .collect(Collectors.joining(",\n", "{\"kind\":\"List\",\"items\":[", "]}")));
      List<Object> args = List.of(file, "--captured-at", "2030-01-01");
      Run check = Run.check(args, SETS.stream().map(set -> "--rules=" + set).toList());
      assertTrue(check.json().get("counts").get("pass").asInt() > 0, check.out());
      seen.add(
          check.json().get("results").toPrettyString()
              + check.json().get("facts")
              + Run.explain(args).out());
    }
    assertEquals("", StringUtils.left(StringUtils.difference(seen.get(1), seen.get(0)), 600));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"must-gather", "olm-install-failed", "olm-loop-before", "olmv1-success-before"})
  void theSamples(String sample) throws IOException {
    assertSameResults(objectsIn(Path.of("samples", sample)));
  }

  @Test
  void realSnapshots() throws IOException {
    try (Stream<Path> files = Files.list(Shared.path("data/cluster/oc-upgrade-status"))) {
      Map<String, List<Path>> byCluster =
          files
              .filter(file -> file.toString().matches(".*degraded.*-(cv|co|mcp|node)\\.yaml"))
              .collect(
                  Collectors.groupingBy(file -> file.toString().replaceFirst("-\\w+\\.yaml$", "")));
      assertFalse(byCluster.isEmpty());
      for (List<Path> snapshot : byCluster.values()) {
        List<JsonNode> objects = new ArrayList<>();
        for (Path file : snapshot) {
          objects.addAll(objectsIn(file));
        }
        assertSameResults(objects);
      }
    }
  }

  @Test
  void aHeartbeatACounterOrAMessageIsNotWorthALine() throws IOException {
    String node =
        "{apiVersion: example.test/v1, kind: Widget, spec: {password: x}, status: {requests: %s,"
            + " conditions: [{type: Ready, status: '%s', message: 'm%1$s', lastHeartbeatTime:"
            + " '%1$s'}]}}";
    List<String> fingerprints = new ArrayList<>();
    for (String yaml :
        List.of(node.formatted(1, "True"), node.formatted(2, "True"), node.formatted(2, "False"))) {
      JsonNode object = new YAMLMapper().readTree(yaml);
      ObjectNode kept = fieldsOf(object).of(object);
      assertFalse(kept.has("spec"));
      fingerprints.add(fieldsOf(object).fingerprint(kept));
    }
    assertEquals(List.of(0, 0, 2), fingerprints.stream().map(fingerprints::indexOf).toList());
  }
}
