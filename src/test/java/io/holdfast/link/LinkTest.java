package io.holdfast.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.timeline.BadInputException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Links and settings are only parsed here: nothing is requested. */
class LinkTest {
  @ParameterizedTest
  @CsvSource({
    "https://prow.example.test/view/gs/b1/logs/job-4.21/12, logs/job-4.21/12",
    "https://prow.example.test/view/gcs/b1/logs/job/12/?a=b#c, logs/job/12",
    "https://gcsweb.example.test/gcs/b1/logs/job/12/artifacts/e2e/build-log.txt, logs/job/12",
    "https://storage.googleapis.com/b1/logs%2Fjob%2F12%2Fa, logs/job/12",
    "gs://b1/pr-logs/pull/org_repo/34/job/12, pr-logs/pull/org_repo/34/job/12",
    "gs://b1/pr-logs/pull/34/job/12/56, pr-logs/pull/34/job/12",
    "gs://b1/pr-logs/pull/batch/job/12, pr-logs/pull/batch/job/12",
    "https://prow.example.test/job-history/gs/b1/logs/job, logs/job",
    "https://prow.example.test/job-history/b1/logs/job, logs/job",
    "https://prow.example.test/job-history/b1/pr-logs/directory/job, pr-logs/directory/job"
  })
  void everyLinkFormMapsToABucketPath(String link, String location) {
    assertEquals("gs://b1/" + location, Link.parse(link).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.test/",
        "gs://b1",
        "gs://b1/logs/../12",
        "gs://b1/logs/job/latest-build.txt",
        "gs://B%2F/logs/job/1",
        "gs://b1/pr-logs/directory/job/12.txt"
      })
  void anythingElseIsRefused(String link) {
    assertTrue(
        assertThrows(BadInputException.class, () -> Link.parse(link))
            .getMessage()
            .contains("not a link to a CI run"));
  }

  @ParameterizedTest
  @CsvSource({
    "HTTPS_PROXY=p:3128, http://p:3128",
    "https_proxy=http://u:x@p, http://u:x@p",
    "ALL_PROXY=p:1, http://p:1",
    "HTTP_PROXY=p:1, null",
    "HTTPS_PROXY=p:1 NO_PROXY=.googleapis.com, null",
    "HTTPS_PROXY=p:1 no_proxy=*, null",
    "HTTPS_PROXY=p:1 NO_PROXY=apis.com, http://p:1",
    "HTTP_PROXY=p:1 STORAGE_EMULATOR_HOST=localhost:9, null",
    "HTTP_PROXY=p:1 STORAGE_EMULATOR_HOST=e.example.test:9, http://p:1"
  })
  void theProxyIsTheOneThatOcWouldUse(String variables, String proxy) {
    Map<String, String> environment =
        Stream.of(variables.split(" ", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    assertEquals(
        proxy, String.valueOf(StorageSettings.of(environment, Duration.ofSeconds(1)).proxy()));
  }

  @Test
  void anErrorDoesNotShowAPassword() {
    assertEquals(
        "HTTPS_PROXY is not an address such as http://host:port",
        assertThrows(
                BadInputException.class,
                () ->
                    StorageSettings.of(
                        Map.of("HTTPS_PROXY", "socks5://u:secret@p"), Duration.ofSeconds(1)))
            .getMessage());
  }
}
