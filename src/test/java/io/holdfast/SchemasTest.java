package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The schemas allow unknown fields, which later versions may add. These tests forbid them, so that
 * every field must be described.
 */
class SchemasTest {
  private static List<String> schemaErrors(String name, JsonNode document) throws IOException {
    JsonNode schema =
        new ObjectMapper().readTree(Path.of("schemas", name + ".schema.json").toFile());
    schema.findParents("properties").forEach(SchemasTest::close);
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(schema)
        .validate(document)
        .stream()
        .map(Object::toString)
        .toList();
  }

  private static void close(JsonNode schema) {
    if (schema.has("properties") && !schema.has("additionalProperties")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
    schema.forEach(SchemasTest::close);
  }

  /** With anchors and merge keys resolved, as an editor would. */
  private static JsonNode yaml(String text) {
    Object plain =
        new org.yaml.snakeyaml.Yaml()
            .load(text.replaceAll("(date|expires): (\\d[\\d-]+)", "$1: '$2'"));
    return new ObjectMapper().valueToTree(plain);
  }

  private static void assertReports(Object input) throws IOException {
    assertEquals(
        List.of(),
        schemaErrors("check", Run.check(input, "--rules", "default", "--rules", "origin").json()),
        input.toString());
    assertEquals(List.of(), schemaErrors("timeline", Run.timeline(input).json()), input.toString());
    assertEquals(
        List.of(),
        schemaErrors(
            "replay",
            Run.replay(
                    input,
                    "--available-inertia",
                    "30s",
                    "--csv-no-retry",
                    "--cvo-ignores-degraded",
                    "--ride-out-disruption")
                .json()),
        input.toString());
    assertEquals(List.of(), schemaErrors("explain", Run.explain(input).json()), input.toString());
  }

  @Test
  void theBuiltInFilesAndASuggestionFit() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("invariants"))) {
      for (Path file :
          files
              .filter(
                  path ->
                      path.toString().endsWith(".yaml") && !path.toString().contains("knowledge"))
              .toList()) {
        assertEquals(
            List.of(),
            schemaErrors(
                file.toString().endsWith(".test.yaml")
                    ? "rule-tests"
                    : file.endsWith("causes.yaml") ? "causes" : "rules",
                yaml(Files.readString(file))),
            file.toString());
      }
    }
    assertEquals(
        List.of(),
        schemaErrors("rules", yaml(Run.of("rules", "suggest", "samples/must-gather").out())));
  }

  @Test
  void theCookbookAndTheResultOfACountFit() throws IOException {
    for (String block :
        StringUtils.substringsBetween(
            Files.readString(Path.of("docs/cookbook.md")), "```yaml\n", "```")) {
      assertEquals(
          List.of(),
          schemaErrors(block.contains("\ntests:") ? "rule-tests" : "rules", yaml(block)),
          block);
    }
    List<String> count = List.of("samples/clean-upgrade", "--assert", "count(Progressing=True)<=3");
    assertEquals(List.of(), schemaErrors("check", Run.check(count).json()));
    assertEquals(
        List.of(), schemaErrors("replay", Run.replay(count, "--available-inertia", "30s").json()));
  }

  @Test
  void invalidDocumentsDoNotFit() throws IOException {
    for (String rule :
        List.of(
            "{id: a, nevr: x}",
            "{never: x}",
            "{id: a, never: x, longerThan: long}",
            "{id: a, never: x, severity: fatal}")) {
      assertNotEquals(
          List.of(), schemaErrors("rules", yaml("{version: 1, invariants: [" + rule + "]}")), rule);
    }
    assertNotEquals(List.of(), schemaErrors("check", Run.timeline("samples/clean-upgrade").json()));
  }

  @Test
  void theReportsOfEverySampleFit() throws IOException {
    try (Stream<Path> samples = Files.list(Path.of("samples"))) {
      for (Path sample : samples.toList()) {
        assertReports(sample);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ci/4.18-gcp-minor",
        "jobs/aggregated-stuck",
        "ci/4.20-aws-sno-micro",
        "cluster/must-gather/aws-4.8.zip",
        "cluster/insights-sample",
        "cluster/oc-upgrade-status/ocpbugs-60768-co.yaml"
      })
  void theReportsOfRealRecordingsFit(String recording) throws IOException {
    assertReports(Shared.path("data/" + recording));
  }

  @Test
  void aFleetFits() throws IOException {
    assertEquals(
        List.of(),
        schemaErrors(
            "fleet",
            Run.of(
                    "fleet",
                    "samples/packageserver-blip",
                    "samples/must-gather",
                    "--baseline",
                    "samples/clean-upgrade",
                    "--alpha",
                    "0.99",
                    "--group-by",
                    "platform",
                    "--only",
                    "co-available",
                    "--available-inertia",
                    "30s",
                    "--format",
                    "json")
                .json()));
  }
}
