package io.holdfast.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeStorage;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.ProwStep;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script of {@code deploy/prow}, run as a step is, against a storage on loopback. */
class ProwStepTest extends InScratch {
  private static final String PUBLIC = "test-platform-results-public";
  private static final String EVENTS = "e2e-events_20260301-100000.json";

  private final Map<String, String> job = new HashMap<>();
  private FakeStorage storage;

  @BeforeEach
  void start() throws IOException {
    storage = new FakeStorage();
    job.putAll(Map.of("JOB_TYPE", "periodic", "JOB_NAME", "e2e", "BUILD_ID", "42"));
  }

  @AfterEach
  void stop() {
    storage.close();
  }

  private void upload(String run, String sample) throws IOException {
    storage.put(run + "/started.json", "{}");
    storage.put(
        run + "/artifacts/e2e/openshift-e2e-test/artifacts/junit/" + EVENTS,
        Files.readString(Path.of("samples", sample, EVENTS)));
  }

  private void configure(String bucket, String strategy) {
    job.put(
        "JOB_SPEC",
        """
        {"refs":{"pulls":[{"title":"Quote \\"gcs_configuration\\":{\\"bucket\\":\\"other\\"}"}]},\
        "decoration_config":{"gcs_configuration":{"bucket":"%s","path_strategy":"%s",\
        "default_org":"openshift","default_repo":"origin","mediaTypes":{"log":"text/plain"}}}}\
        """
            .formatted(bucket, strategy));
  }

  private Run step() throws IOException, InterruptedException {
    return ProwStep.run(folder, job, storage);
  }

  private int inJunit(String element) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(folder.resolve("junit_holdfast.xml").toFile())
        .getElementsByTagName(element)
        .getLength();
  }

  @ParameterizedTest
  @CsvSource({
    "periodic, , e2e, single, logs",
    "postsubmit, openshift/origin, e2e, single, logs",
    "batch, openshift/installer, e2e, single, pr-logs/pull/batch",
    "presubmit, openshift/origin, e2e, single, pr-logs/pull/7",
    "presubmit, openshift/installer, e2e, single, pr-logs/pull/openshift_installer/7",
    "presubmit, acme/origin, e2e, single, pr-logs/pull/acme_origin/7",
    "presubmit, openshift/release, rehearse-7-e2e, single, pr-logs/pull/openshift_release/7",
    "presubmit, openshift/installer, e2e, legacy, pr-logs/pull/installer/7",
    "presubmit, openshift/origin, e2e, explicit, pr-logs/pull/openshift_origin/7",
    "presubmit, openshift/origin, e2e, , pr-logs/pull/7"
  })
  void eachTypeOfJobFindsItsOwnRun(
      String type, String repository, String name, String strategy, String prefix)
      throws Exception {
    job.putAll(Map.of("JOB_TYPE", type, "JOB_NAME", name));
    if (repository != null) {
      String[] parts = repository.split("/", 2);
      job.putAll(Map.of("REPO_OWNER", parts[0], "REPO_NAME", parts[1]));
    }
    if (type.equals("presubmit")) {
      job.put("PULL_NUMBER", "7");
    }
    if (strategy != null) {
      configure(PUBLIC, strategy);
    }
    upload(PUBLIC + "/" + prefix + "/" + name + "/42", "clean-upgrade");
    Run run = step();
    assertEquals(0, run.exit(), run.out());
    assertTrue(run.out().startsWith("PASS") && inJunit("testcase") > 1, run.out());
    assertTrue(Files.exists(folder.resolve("holdfast.html")));
  }

  @Test
  void aFailureInAnyPublicBucketFailsTheStep() throws Exception {
    configure("gs://our-results", "single");
    upload("our-results/logs/e2e/42", "packageserver-blip");
    assertEquals(1, step().exit());
    assertTrue(inJunit("failure") > 0);
  }

  @ParameterizedTest
  @CsvSource({"skip, 0, skipped", "fail, 2, failure"})
  void aPrivateBucketIsReportedClearly(String choice, int exit, String element) throws Exception {
    configure("closed", "single");
    job.put("HOLDFAST_IF_PRIVATE", choice);
    storage.fail("closed/o", List.of(FakeStorage.Fault.HTTP_401));
    Run run = step();
    assertTrue(
        run.out().contains("NOT judged: this job writes to the private bucket closed"), run.out());
    assertTrue(
        Files.readString(folder.resolve("custom-link-holdfast.html"))
            .contains("<title>holdfast: the upgrade was not judged"));
    assertEquals(List.of(exit, 1, 1), List.of(run.exit(), inJunit("testcase"), inJunit(element)));
  }

  @ParameterizedTest
  @CsvSource({PUBLIC + ", /o", "our-results, " + EVENTS})
  void noOtherRefusalIsSkipped(String bucket, String refused) throws Exception {
    configure(bucket, "single");
    upload(bucket + "/logs/e2e/42", "clean-upgrade");
    storage.fail(refused, List.of(FakeStorage.Fault.HTTP_403));
    Run run = step();
    assertTrue(run.exit() == 2 && run.out().contains("HTTP 403"), run.out());
  }

  @Test
  void anUnknownTypeOfJobIsNamed() throws Exception {
    job.put("JOB_TYPE", "nightly");
    Run run = step();
    assertTrue(run.exit() == 2 && run.out().contains("'nightly'"), run.out());
    assertEquals(List.of(), storage.requests);
  }
}
