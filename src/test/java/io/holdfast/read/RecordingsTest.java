package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.PersonIdent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code oc get --watch} and resource-watch. */
class RecordingsTest extends InScratch {
  private static final YAMLMapper YAML = new YAMLMapper();

  /** A version of an object, and when a recorder saw it. */
  private record Version(String verb, String time, String yaml) {
    JsonNode tree() {
      try {
        return YAML.readTree(yaml);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    String wrapped() {
      return "{\"type\":\"" + verb + "\",\"object\":" + tree() + "}\n";
    }
  }

  private static Version operator(String verb, String time, String name, String... conditions) {
    return new Version(verb, time, Manifests.operator(name, "4.21.0", conditions));
  }

  private static final List<Version> OUTAGE =
      List.of(
          operator("ADDED", "0s", "widget"),
          operator("ADDED", "0s", "etcd"),
          operator("MODIFIED", "10m", "etcd", "Progressing=True 10m"),
          operator("MODIFIED", "20m3s", "widget", "Available=False 20m Down"),
          operator("MODIFIED", "24m", "widget", "Available=True 20m14s"),
          operator("MODIFIED", "30m", "etcd", "Progressing=False 30m"));

  private static String stream(String form, List<Version> versions) {
    return versions.stream()
        .map(
            version ->
                switch (form) {
                  case "json" -> version.tree().toPrettyString() + "\n";
                  case "yaml" -> "---\n" + version.yaml();
                  case "wrapped json" -> version.wrapped();
                  case "wrapped yaml" ->
                      "---\nobject:\n"
                          + version.yaml().indent(2)
                          + "type: "
                          + version.verb()
                          + "\n";
                  default ->
                      "{\"group\":\"config.openshift.io\",\"object\":%s,\"observationType\":\"%s\",\"observationTime\":\"%s\"}\n"
                          .formatted(
                              version.tree(),
                              version.verb().equals("ADDED") ? "add" : "update",
                              FakeMonitor.at(version.time()));
                })
        .collect(Collectors.joining());
  }

  private static void assertOutage(Run run) {
    assertEquals("clusteroperator/widget", run.subjects("fail"), run.err());
    JsonNode outage = run.violation("co-available", "widget");
    assertEquals(
        "2026-03-01T10:20:00Z 14 Down",
        outage.get("from").asText()
            + " "
            + outage.get("seconds")
            + " "
            + outage.get("reason").asText());
    assertEquals("pass", run.verdict("co-available", "etcd"));
    assertEquals("pass", run.verdict("co-healthy-at-capture", "widget"));
    assertFalse(
        run.out().contains("clusteroperator/dns"),
        "an operator that was not watched is not assumed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "yaml", "wrapped json", "wrapped yaml", "resource-watch"})
  void aStreamShowsEachChange(String form) {
    Path file = write("watch", stream(form, OUTAGE));
    assertOutage(Run.check(file));
    assertEquals(Run.check(file), Run.check(write("saved.json", Run.timeline(file).out())));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "yaml", "wrapped json", "wrapped yaml", "resource-watch"})
  void aCutLastObjectIsNoDamageAndNoPass(String form) {
    String healthy = stream(form, OUTAGE.subList(0, 3));
    String last = stream(form, OUTAGE.subList(5, 6));
    for (int end = 8; end < last.length() - 1; end += 3) {
      Run run = Run.check(write("watch", healthy + last.substring(0, end)));
      assertEquals(3, run.exit(), last.substring(0, end) + run.err());
      assertEquals(List.of("cut-stream"), run.warningCodes(), last.substring(0, end));
    }
  }

  @Test
  void aBreakInTheMiddleIsDamage() {
    assertEquals(
        2,
        Run.check(
                write(
                    "watch",
                    stream("wrapped json", OUTAGE.subList(0, 3))
                        + "{\"type\":\"MOD\n"
                        + OUTAGE.get(5).wrapped()))
            .exit());
  }

  @Test
  void aTransitionTimeThatMovesIsAHintOnlyAcrossAReconnection() {
    for (String verb : List.of("MODIFIED", "ADDED")) {
      List<Version> versions = new ArrayList<>(OUTAGE.subList(0, 3));
      versions.add(operator(verb, "20m", "widget", "Available=True 20m"));
      assertEquals(
          verb.equals("ADDED") ? "warn" : "pass",
          Run.check(write("watch", stream("wrapped json", versions)))
              .verdict("co-available", "widget"));
    }
  }

  @Test
  void aDeletedOperatorHasNoLastState() {
    List<Version> versions = new ArrayList<>(OUTAGE.subList(0, 4));
    versions.addAll(List.of(new Version("DELETED", "21m", OUTAGE.get(3).yaml()), OUTAGE.get(5)));
    Run run = Run.check(write("watch", stream("wrapped json", versions)));
    assertEquals("skipped", run.verdict("co-healthy-at-capture", "widget"));
    assertEquals("fail", run.verdict("co-available", "widget"));
  }

  @Test
  void theDocumentedRecipeGatesOnOneOperator() {
    Path watch = write("watch.json", stream("wrapped json", OUTAGE));
    byte[] last =
        Manifests.list(
                Manifests.clusterVersion("4.21.0", "90m"),
                OUTAGE.get(4).yaml(),
                OUTAGE.get(5).yaml())
            .getBytes(UTF_8);
    Map.of("widget", 1, "etcd", 0, "mistyped", 3)
        .forEach(
            (name, exit) ->
                assertEquals(
                    exit,
                    Run.withInput(
                            last,
                            "check",
                            watch,
                            "-",
                            "--subject",
                            name,
                            "--require",
                            "co-available")
                        .exit(),
                    name));
  }

  private Path repository() throws IOException, GitAPIException {
    Path repo = folder.resolve("store/repo");
    try (Git git = Git.init().setDirectory(repo.toFile()).call()) {
      for (Version version : OUTAGE) {
        write(
            "store/repo/"
                + Dump.CONFIG
                + "clusteroperators/"
                + version.tree().at("/metadata/name").asText()
                + ".yaml",
            version.yaml());
        git.add().addFilepattern(".").call();
        git.commit()
            .setSign(false)
            .setMessage("modifed")
            .setAuthor(
                new PersonIdent("recorder", "", FakeMonitor.at(version.time()), ZoneOffset.UTC))
            .call();
      }
    }
    return repo;
  }

  private Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder.resolve("store"))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRepositoryIsReadLooseOrPackedAndIsNotTouched(boolean packed)
      throws IOException, GitAPIException {
    Path repo = repository();
    if (packed) {
      try (Git git = Git.open(repo.toFile())) {
        git.gc().call();
      }
    }
    Map<String, byte[]> before = files();
    Run run = Run.check(repo);
    assertOutage(run);
    assertEquals("2026-03-01T10:00:00Z", run.all("windows").get(0).get("from").asText());
    assertEquals(before.keySet(), files().keySet());
    assertOutage(Run.check(write("resource-watch-store.tar", Archives.pack("tar.gz", before))));
    assertOutage(Run.check(repo.resolve(".git")));
  }

  @Test
  void aRepositoryThatLacksAnObjectIsDamaged() throws IOException, GitAPIException {
    repository();
    for (String lost :
        files().keySet().stream().filter(name -> name.contains("/objects/")).toList()) {
      Map<String, byte[]> rest = files();
      rest.remove(lost);
      Run run = Run.check(write("store.tar", Archives.pack("tar", rest)));
      assertTrue(run.err().contains("damaged git repository"), lost);
      assertNotEquals(0, run.exit());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRepositoryIsReadBareOrWithNoCheckout(boolean bare) throws IOException, GitAPIException {
    Path copy = folder.resolve("copy");
    Git.cloneRepository()
        .setURI(repository().toUri().toString())
        .setDirectory(copy.toFile())
        .setBare(bare)
        .setNoCheckout(true)
        .call()
        .close();
    assertEquals("clusteroperator/widget", Run.check(copy).subjects("fail"));
  }
}
