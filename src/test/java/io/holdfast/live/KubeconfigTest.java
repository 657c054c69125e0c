package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fabric8.kubernetes.client.Config;
import io.holdfast.testing.InScratch;
import io.holdfast.timeline.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which server and which credentials are chosen. No test here sends a request. */
class KubeconfigTest extends InScratch {
  private static final String TWO_CLUSTERS =
      """
      current-context: one
      clusters:
      - {name: one, cluster: {server: 'https://127.0.0.1:1'}}
      - {name: two, cluster: {server: 'https://api.example.test:6443'}}
      contexts:
      - {name: one, context: {cluster: one, user: me}}
      - {name: two, context: {cluster: two, user: me}}
      - {name: broken, context: {cluster: three, user: me}}
      users: [{name: me, user: {token: secret-token}}]
      """;

  private Kubeconfig load(Path file, String context, Map<String, String> environment) {
    return Kubeconfig.load(
        new ClusterAccess(
            file,
            context,
            environment,
            folder,
            Duration.ofSeconds(1),
            InstantSource.system(),
            System::nanoTime));
  }

  private String refusal(Path file, String context, Map<String, String> environment) {
    return assertThrows(BadInputException.class, () -> load(file, context, environment))
        .getMessage();
  }

  @Test
  void theOptionComesBeforeTheVariableAndThatBeforeTheHomeFolder() {
    Path home = write(".kube/config", TWO_CLUSTERS.replace(":1'", ":3'"));
    Path second = write("second", TWO_CLUSTERS.replace(":1'", ":2'"));
    Map<String, String> both = Map.of("HOME", folder.toString(), "KUBECONFIG", second + ":" + home);
    assertEquals(
        List.of("https://127.0.0.1:1/", "https://127.0.0.1:2/", "https://127.0.0.1:3/"),
        Stream.of(
                load(write("first", TWO_CLUSTERS), null, both),
                load(null, null, both),
                load(null, null, Map.of("HOME", folder.toString())))
            .map(one -> one.config().getMasterUrl())
            .toList());
  }

  @Test
  void aMistakeNeverLeadsToAnotherCluster() {
    Path file = write(".kube/config", TWO_CLUSTERS);
    assertTrue(refusal(file, "twoo", Map.of()).contains("there is no context 'twoo'"));
    assertTrue(refusal(file, "broken", Map.of()).contains("there is no cluster 'three'"));
    assertTrue(
        refusal(
                null,
                null,
                Map.of(
                    "KUBECONFIG",
                    folder + "/missing",
                    "HOME",
                    folder.toString(),
                    "KUBERNETES_SERVICE_HOST",
                    "127.0.0.1"))
            .contains("no such file"));
    assertTrue(refusal(write("empty", ""), null, Map.of()).contains("no current-context"));
    assertTrue(refusal(null, null, Map.of()).contains("no cluster is configured"));
    assertFalse(
        refusal(write("invalid", "users: [{token: secret-token\n"), null, Map.of())
            .contains("secret-token"));
  }

  @Test
  void aPodsTokenIsReadAnewForEachRequest() {
    Config config =
        load(null, null, Map.of("KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "1"))
            .config();
    assertEquals(
        List.of("https://[::1]:1/", folder.resolve("ca.crt").toString()),
        List.of(config.getMasterUrl(), config.getCaCertFile()));
    for (String token : List.of("first", "renewed")) {
      write("token", token + "\n");
      assertEquals(token, config.getOauthTokenProvider().getToken());
    }
  }

  @Test
  void proxiesApplyAsForKubectl() {
    Path file = write("config", TWO_CLUSTERS);
    String proxy = "http://127.0.0.1:2";
    assertEquals(
        Arrays.asList(proxy, null, null),
        Stream.of(
                load(file, "two", Map.of("HTTPS_PROXY", proxy)),
                load(file, "two", Map.of("HTTPS_PROXY", proxy, "NO_PROXY", "*.example.test")),
                load(file, "one", Map.of("HTTPS_PROXY", proxy)))
            .map(one -> one.config().getHttpsProxy())
            .toList());
  }

  @Test
  void aPlugInRunsAgainOnlyWhenItsTokenHasExpiredOrWasRefused() {
    Path plugin =
        write(
            "plugin",
            "echo >> \"$0.runs\"; echo '{\"status\":{\"token\":\"'$(grep -c ''"
                + " \"$0.runs\")'\",\"expirationTimestamp\":\"'$1'\"}}'");
    String exec =
        TWO_CLUSTERS.replace(
            "token: secret-token", "exec: {command: sh, args: ['" + plugin + "', '%s']}");
    Kubeconfig lasting =
        load(write("config", exec.formatted("2100-01-01T00:00:00Z")), null, Map.of());
    assertEquals("1", lasting.config().getOauthTokenProvider().getToken());
    lasting.plugin().forget();
    assertEquals("2", lasting.config().getOauthTokenProvider().getToken());
    assertEquals(
        "4",
        load(write("config", exec.formatted("2020-01-01T00:00:00Z")), null, Map.of())
            .config()
            .getOauthTokenProvider()
            .getToken());
    assertTrue(
        refusal(
                write(
                    "config",
                    TWO_CLUSTERS.replace("token: secret-token", "exec: {command: 'false'}")),
                null,
                Map.of())
            .contains("plug-in false failed: it exited with 1"));
  }
}
