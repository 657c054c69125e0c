package io.holdfast.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Progress;
import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeStorage;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Links, against a storage on loopback. */
class LinksTest extends InScratch {
  private static final String JOB = "results/logs/periodic-upgrade/";
  private static final String RUN = JOB + "1000000000000000009/";
  private static final String LINK = "https://prow.example.test/view/gs/" + RUN;
  private static final String STEP = "artifacts/e2e aws+ovn/openshift-e2e-test/";
  private static final String JUNIT = STEP + "artifacts/junit/";
  private static final String EVENTS = "e2e-events_20260301-100000.json";
  private static final String DATA = "cluster-data_20260301-100000.json";
  private static final String BLIP = "samples/packageserver-blip/";
  private static final String CLEAN = "samples/clean-upgrade/";

  private FakeStorage storage;

  @BeforeEach
  void start() throws IOException {
    storage = new FakeStorage();
  }

  @AfterEach
  void stop() {
    storage.close();
  }

  private void put(String run, String sample) throws IOException {
    storage.put(
        run + JUNIT + EVENTS,
        Archives.compress("gz", Files.readAllBytes(Path.of(sample + EVENTS))),
        true);
    storage.put(run + JUNIT + DATA, Files.readString(Path.of(sample + DATA)));
    putOthers(run);
  }

  private void putOthers(String run) {
    Stream.of(
            "started.json",
            "finished.json",
            "prowjob.json",
            "artifacts/e2e/ipi-install/build-log.txt",
            "artifacts/e2e/gather-extra/artifacts/pods/a.log",
            "artifacts/e2e/gather-extra/artifacts/secrets.json",
            "artifacts/e2e/gather-must-gather/artifacts/must-gather.tar",
            JUNIT + "junit_e2e_20260301-100000.xml",
            JUNIT + "e2e-timelines_spyglass_20260301-100000.json")
        .forEach(name -> storage.put(run + name, "{}"));
  }

  private Run run(Object... args) {
    return Run.in(
        Map.of("STORAGE_EMULATOR_HOST", storage.address(), "XDG_CACHE_HOME", folder.toString()),
        new byte[0],
        args);
  }

  private Run link(Object... more) {
    return run("check", "--format", "json", LINK, "--timeout", "1s", List.of(more));
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4.18-aws-sno-micro",
        "4.20-gcp-minor",
        "4.20-aws-sno-micro",
        "4.22-aws-techpreview"
      })
  void aRealRunGivesTheSameResultsByLink(String name) throws IOException {
    Path set = Shared.path("data/ci/" + name);
    Set<String> evidence = new TreeSet<>();
    try (Stream<Path> files = Files.list(set)) {
      for (Path file : files.toList()) {
        String stored = file.getFileName().toString().replace(".gz", "");
        storage.put(
            RUN + (stored.startsWith("build-log") ? STEP : JUNIT) + stored,
            Files.readAllBytes(file),
            file.toString().endsWith(".gz"));
        evidence.add(stored);
      }
    }
    evidence.removeIf(file -> file.endsWith(".tsv"));
    // Each of these logs names a failed step.
    evidence.add("junit_e2e_20260301-100000.xml");
    putOthers(RUN);
    storage.put(RUN + "build-log.txt", "ci-operator");
    for (String rules : List.of("default", "origin")) {
      Run disk = Run.check(set, "--rules", rules);
      Run linked = link("--rules", rules);
      assertEquals(
          List.of(disk.exit(), disk.resultSummaries(), disk.json().get("facts")),
          List.of(linked.exit(), linked.resultSummaries(), linked.json().get("facts")));
      assertEquals(List.copyOf(evidence), storage.downloads.stream().sorted().toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"false, crc32c", "true, crc32c", "false, md5Hash"})
  void onlyEvidenceIsDownloadedAndOnlyOnce(boolean transcodes, String checksum) throws IOException {
    storage.transcodes = transcodes;
    storage.checksum = checksum;
    put(RUN, BLIP);
    Stream.of(
            JUNIT + "events_used_for_junits_20260301-100000.json",
            STEP + "build-log.txt",
            "artifacts/e2e/gather-extra/artifacts/pods.json")
        .forEach(name -> storage.put(RUN + name, "{}"));
    Run first = link();
    assertEquals(Run.check(BLIP).resultSummaries(), first.resultSummaries());
    assertEquals(first, link());
    assertEquals(List.of(EVENTS, DATA), storage.downloads);
    assertTrue(
        storage.requests.stream()
            .noneMatch(request -> request.getRequestHeaders().containsKey("Authorization")));
  }

  @Test
  void everyCommandTakesALinkAndAFolderAsksForNothing() throws IOException {
    put(RUN, BLIP);
    assertEquals(1, run("check", BLIP).exit());
    assertEquals(List.of(), storage.requests);
    for (String command :
        List.of("timeline", "explain", "replay --available-inertia 1m", "fleet", "rules suggest")) {
      List<String> args = List.of(command.split(" ", -1));
      Run linked = run(args, LINK);
      assertEquals(run(args, BLIP).exit(), linked.exit(), linked.err());
      assertTrue(
          linked.out().contains(command.equals("explain") ? "4.21.0" : "packageserver"),
          linked.out());
    }
  }

  @Test
  void theStateAndTheMustGatherAreRead() throws IOException {
    putOthers(RUN);
    storage.put(
        RUN + "artifacts/e2e/gather-extra/artifacts/clusteroperators.json",
        new YAMLMapper()
            .readTree(Manifests.operator("etcd", "4.21.0", "Degraded=True 10m"))
            .toString());
    assertEquals("clusteroperator/etcd", link().subjects("fail"));
    assertFalse(storage.downloads.contains("must-gather.tar"));
    storage.put(
        RUN + "artifacts/e2e/gather-must-gather/artifacts/must-gather.tar",
        Archives.pack("tar.gz", new Dump().under("")),
        false);
    assertTrue(link("--with-must-gather").out().contains("must-gather.tar!/"));
  }

  @Test
  void aRedactedOrMissingMonitorRunIsReadFromTheNextSource() throws IOException {
    put(RUN, CLEAN);
    storage.put(
        RUN + JUNIT + EVENTS,
        "This file contained potentially sensitive information and has been removed.");
    storage.put(
        RUN + STEP + "build-log.txt", Files.readString(Path.of("samples/build-log/build-log.txt")));
    Run run = link();
    assertEquals("clusteroperator/insights", run.subjects("fail"));
    assertTrue(run.warningCodes().contains("redacted"));
    put(RUN, CLEAN);
    assertEquals(0, link().exit());
    storage.put(
        RUN + JUNIT + "cluster-data_20260301-080000.json", Files.readString(Path.of(CLEAN + DATA)));
    storage.put(RUN + STEP + "build-log.txt", "an upgrade's log");
    storage.downloads.clear();
    link();
    assertTrue(storage.downloads.contains("build-log.txt"));
  }

  @ParameterizedTest
  @EnumSource(
      names = {"CUT", "STALL", "SILENT", "WRONG_BYTES", "HTML", "HTTP_408", "HTTP_429", "HTTP_503"})
  void aTransientFaultIsRetried(FakeStorage.Fault fault) throws IOException {
    put(RUN, CLEAN);
    storage.fail("/o", List.of(fault));
    storage.fail(EVENTS, List.of(fault));
    Run run = link();
    assertEquals(0, run.exit(), run.err());
    assertEquals(List.of(EVENTS, EVENTS, DATA), storage.downloads);
  }

  @ParameterizedTest
  @CsvSource({
    "CUT, 5, broke",
    "STALL, 3, stalled",
    "WRONG_BYTES, 5, checksum",
    "ENDLESS, 1, larger",
    "HTTP_503, 5, HTTP 503",
    "HTTP_404, 1, no such",
    "HTTP_403, 1, private",
    "HTTP_400, 1, HTTP 400",
    "HTTP_302, 6, redirects more than 5 times"
  })
  void aFailedDownloadIsDamageAndIsNotKept(FakeStorage.Fault fault, int tries, String cause)
      throws IOException {
    put(RUN, CLEAN);
    storage.fail(DATA, Collections.nCopies(9, fault));
    Run run = link();
    assertEquals(2, run.exit());
    assertTrue(
        run.err().lines().count() == 1 && run.err().contains(DATA) && run.err().contains(cause),
        run.err());
    assertEquals(tries, Collections.frequency(storage.downloads, DATA));
    assertEquals(1, cached().size());
  }

  @ParameterizedTest
  @CsvSource({
    "HTTP_401, private",
    "HTTP_403, private",
    "HTTP_404, no such bucket",
    "HTML, listing is damaged"
  })
  void aFailedListingIsOneError(FakeStorage.Fault fault, String cause) throws IOException {
    put(RUN, CLEAN);
    storage.fail("/o", Collections.nCopies(9, fault));
    Run run = run("check", LINK, "--timeout", "1s");
    assertTrue(
        run.exit() == 2
            && run.out().isEmpty()
            && run.err().startsWith("holdfast: " + LINK)
            && run.err().contains(cause),
        run.err());
  }

  @ParameterizedTest
  @EnumSource(names = "HTTP_30.", mode = EnumSource.Mode.MATCH_ALL)
  void theStoragesOwnRedirectIsFollowed(FakeStorage.Fault redirect) throws IOException {
    put(RUN, BLIP);
    storage.redirectsTo =
        redirect == FakeStorage.Fault.HTTP_303 ? "http://" + storage.address() : "";
    storage.fail("/o", List.of(redirect));
    storage.fail(EVENTS, Collections.nCopies(5, redirect));
    assertEquals(Run.check(BLIP).resultSummaries(), link().resultSummaries());
    assertTrue(
        storage.requests.stream()
            .map(request -> request.getRequestURI().toString())
            .allMatch(uri -> uri.contains("alt=media") == uri.startsWith("/download/storage/v1/")));
  }

  @Test
  void aRedirectToAnotherServerIsDamage() throws IOException {
    put(RUN, CLEAN);
    try (FakeStorage other = new FakeStorage()) {
      storage.redirectsTo = "http://" + other.address();
      storage.fail(DATA, List.of(FakeStorage.Fault.HTTP_302));
      Run run = link();
      assertTrue(run.exit() == 2 && run.err().contains("is not the storage"), run.err());
      assertEquals(List.of(), other.requests);
    }
  }

  @Test
  void aRedirectKeepsToTheStoragesNamesAndToItsScheme() throws IOException {
    URI secure = URI.create("https://" + storage.address());
    String alias = "https://localhost:" + secure.getPort() + "/a";
    Redirects redirects = new Redirects(secure, Set.of("localhost"));
    assertEquals(URI.create(alias), redirects.target(secure, alias));
    assertThrows(RequestFailure.class, () -> Redirects.of(secure).target(secure, alias));
    for (String location :
        List.of("http://" + storage.address(), "https://me@" + storage.address(), "", "a b")) {
      assertThrows(RequestFailure.class, () -> redirects.target(secure, location), location);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "config-resources.json",
        "inspect/cluster-scoped-resources/config.openshift.io/infrastructures/cluster.yaml"
      })
  void theTopologyComesFromTheInfrastructure(String name) throws IOException {
    put(RUN, CLEAN);
    storage.put(RUN + JUNIT + DATA, "{\"Release\": \"4.21\", \"Topology\": \"\"}");
    assertEquals("", link().fact("topology"));
    storage.put(
        RUN + "artifacts/e2e/gather-extra/artifacts/" + name,
        """
        {"apiVersion": "v1", "items": [
          {"apiVersion": "config.openshift.io/v1", "kind": "DNS", "metadata": {"name": "cluster"}},
          {"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure",
           "metadata": {"name": "cluster"}, "status": {"controlPlaneTopology": "DualReplica"}},
          {"apiVersion": "config.openshift.io/v1", "kind": "Node", "metadata": {"name": "cluster"}}
        ], "kind": "List"}
        """);
    Run run = link();
    assertEquals("0 DualReplica", run.exit() + " " + run.fact("topology"), run.err());
  }

  @Test
  void aRunWithAnArbiterGivesTheSameResultsByLink() throws IOException {
    Path root = Shared.path("cases/upstream/arbiter-run");
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        storage.put(RUN + root.relativize(file), Files.readAllBytes(file), false);
      }
    }
    assertEquals("HighlyAvailableArbiter", link().fact("topology"));
    assertEquals(Run.check(root).resultSummaries(), link().resultSummaries());
  }

  @ParameterizedTest
  @CsvSource({
    "dump/artifacts/hypershift-dump.tar, hostedcluster-a/",
    "run-e2e/artifacts/TestUpgrade/hostedcluster.tar, ''",
    "dump-management-cluster/artifacts/artifacts.tar.gz, output/hostedcluster-a/"
  })
  void aHyperShiftDumpIsAMustGather(String name, String inner) {
    storage.put(RUN + "artifacts/e2e/build/artifacts/artifacts.tar", "no dump");
    assertTrue(run("check", LINK, "--with-must-gather").out().contains("has no must-gather"));
    storage.put(
        RUN + "artifacts/e2e/" + name,
        Archives.pack("tar.gz", new Dump().operator("etcd", "Degraded=True 10m").under(inner)),
        false);
    link();
    assertEquals(List.of(), storage.downloads);
    assertEquals(
        "clusteroperator/etcd", link("--with-must-gather", "--cluster", "hosted").subjects("fail"));
  }

  @Test
  void theErrorForTheClosedBucketSaysWhereToFindTheRun() {
    storage.fail("test-platform-results/o", List.of(FakeStorage.Fault.HTTP_401));
    String error = run("check", "gs://test-platform-results/logs/a/1").err();
    assertTrue(
        error.contains("not copied") && error.contains("gcsweb") && !error.contains("gcloud"),
        error);
  }

  @Test
  void aRunIsLookedForInTheCurrentBucket() throws IOException {
    assertTrue(link().err().contains("no such run"));
    put("test-platform-results-public/logs/a/1/", CLEAN);
    storage.fail("test-platform-results/o", List.of(FakeStorage.Fault.HTTP_401));
    Run run = run("check", "gs://test-platform-results/logs/a/1");
    assertTrue(
        run.exit() == 0 && run.out().contains("read from test-platform-results-public"), run.out());
  }

  @Test
  void theCacheIsBoundedCheckedAndOptional() throws IOException {
    put(RUN, CLEAN);
    storage.put(RUN + "../../../" + EVENTS, "{");
    storage.put(RUN + "a\\..\\" + EVENTS, "{");
    assertEquals(0, link().exit());
    long largest = 0;
    for (Path file : cached()) {
      assertTrue(folder.relativize(file).toString().matches("holdfast/objects/[0-9a-f]{64}"));
      largest = Math.max(largest, Files.size(file));
      Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    }
    assertEquals(0, link("--limit", "cache-size=" + largest).exit());
    assertEquals(List.of(EVENTS, DATA, EVENTS, DATA), storage.downloads);
    assertEquals(1, cached().size());
    put(RUN, BLIP);
    assertEquals(1, link().exit());
    Path noFolder = write("file", "");
    assertEquals(
        1,
        Run.in(
                Map.of(
                    "STORAGE_EMULATOR_HOST",
                    "http://" + storage.address() + "/storage/v1/",
                    "HOME",
                    noFolder.toString()),
                new byte[0],
                "check",
                LINK)
            .exit());
  }

  @Test
  void aFleetTakesAJobsNewestFinishedRuns() throws IOException {
    put(JOB + "99/", BLIP);
    put(JOB + "100/", CLEAN);
    put(JOB + "101/", CLEAN);
    storage.put(JOB + "102/started.json", "{}");
    storage.put(JOB + "latest-build.txt", "102");
    String job = "https://prow.example.test/job-history/gs/" + JOB;
    assertTrue(run("fleet", job, "--last", "2").out().startsWith("PASS  2 runs"));
    assertTrue(run("fleet", job, "--last", "9").out().startsWith("FAIL  3 runs"));
    assertTrue(run("fleet", job).err().contains("--last"));
    assertTrue(run("check", job).err().contains("--last"));
    assertTrue(run("check", "gs://" + JOB + "102").out().contains("has not finished"));
    put("results/pr-logs/pull/org_repo/7/unit/5/", BLIP);
    storage.put(
        "results/pr-logs/directory/unit/5.txt", "gs://results/pr-logs/pull/org_repo/7/unit/5\n");
    assertEquals(1, run("fleet", "gs://results/pr-logs/directory/unit", "--last", "1").exit());
  }

  @Test
  void aSavedResultOfALinkIsTakenOnlyWhileTheRunIsTheSame() throws IOException {
    Path list = write("runs.txt", LINK + "\n");
    put(RUN, CLEAN);
    assertEquals(0, run("fleet", list, "--save", folder.resolve("saved")).exit());
    put(RUN, BLIP);
    assertEquals(1, run("fleet", list, "--save", folder.resolve("saved")).exit());
  }

  @Test
  void aProxyGetsTheRequestsAndItsPassword() throws IOException {
    put(RUN, CLEAN);
    try (FakeStorage behind = new FakeStorage()) {
      StorageSettings settings =
          new StorageSettings(
              URI.create("http://" + behind.address()),
              URI.create("http://user:secret@" + storage.address()),
              null,
              Duration.ofSeconds(5));
      assertTrue(
          new Storage(settings, new LimitTracker(Map.of()), () -> Progress.SILENT)
              .list(LINK)
              .files()
              .containsKey("finished.json"));
      assertEquals(List.of(), behind.requests);
      assertEquals(
          "Basic dXNlcjpzZWNyZXQ=",
          storage.requests.get(0).getRequestHeaders().getFirst("Proxy-Authorization"));
    }
  }

  @Test
  void aSlowDownloadShowsItsProgress() throws IOException {
    put(RUN, CLEAN);
    storage.fail(DATA, List.of(FakeStorage.Fault.STALL));
    List<String> shown = new ArrayList<>();
    StorageSettings settings =
        StorageSettings.of(
            Map.of("STORAGE_EMULATOR_HOST", storage.address()), Duration.ofSeconds(1));
    new Storage(
            settings,
            new LimitTracker(Map.of()),
            () -> (done, total) -> shown.add(done + "/" + total.getAsLong()))
        .list(LINK)
        .files()
        .get(JUNIT + DATA)
        .content()
        .get()
        .close();
    long size = Files.size(Path.of(CLEAN + DATA));
    assertTrue(shown.contains(size / 2 + "/" + size), shown.toString());
  }
}
