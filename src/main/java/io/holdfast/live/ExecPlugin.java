package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.Config;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Timestamps;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A kubeconfig's credential plug-in. The client's own support mixes the plug-in's standard error
 * into its answer, does not set KUBERNETES_EXEC_INFO, and hides its failure.
 */
final class ExecPlugin {
  private static final Duration RENEW_EARLY = Duration.ofSeconds(10);

  private final ExecConfig exec;
  private final Path kubeconfig;
  private final Cluster cluster;
  private final ClusterAccess access;

  /** The status of the last ExecCredential. */
  private JsonNode status = MissingNode.getInstance();

  ExecPlugin(ExecConfig exec, Path kubeconfig, Cluster cluster, ClusterAccess access) {
    this.exec = exec;
    this.kubeconfig = kubeconfig;
    this.cluster = cluster;
    this.access = access;
  }

  /** Runs the plug-in. A token is renewed when it expires, but a certificate is not. */
  void addTo(Config config) {
    JsonNode first;
    try {
      first = current();
    } catch (UncheckedIOException e) {
      throw new BadInputException(
          kubeconfig + ": " + IoMessages.of(Objects.requireNonNull(e.getCause())));
    }
    if (first.has("clientCertificateData")) {
      config.setClientCertData(first.path("clientCertificateData").asText());
      config.setClientKeyData(first.path("clientKeyData").asText());
      config.setClientKeyAlgo(Config.getKeyAlgorithm(null, config.getClientKeyData()));
    }
    config.setOauthTokenProvider(() -> current().path("token").asText());
  }

  /** The server has refused the credentials, so the next request asks for new ones. */
  synchronized void forget() {
    status = MissingNode.getInstance();
  }

  private synchronized JsonNode current() {
    Instant expiry =
        status.hasNonNull("expirationTimestamp")
            ? Timestamps.tryParse(status.path("expirationTimestamp").asText())
            : null;
    if (status.isMissingNode()
        || (expiry != null && access.wallClock().instant().plus(RENEW_EARLY).isAfter(expiry))) {
      try {
        status = run();
      } catch (InterruptedIOException e) {
        throw new UncheckedIOException(e);
      } catch (IOException e) {
        throw new UncheckedIOException(
            new IOException(
                "the credential plug-in " + exec.getCommand() + " failed: " + IoMessages.of(e)));
      }
    }
    return status;
  }

  private JsonNode run() throws IOException {
    String program = Objects.toString(exec.getCommand(), "");
    List<String> command =
        new ArrayList<>(
            List.of(
                program.contains("/")
                    ? kubeconfig.toAbsolutePath().resolveSibling(program).toString()
                    : program));
    Stream.ofNullable(exec.getArgs())
        .flatMap(List::stream)
        .map(String::valueOf)
        .forEach(command::add);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(access.environment());
    Stream.ofNullable(exec.getEnv())
        .flatMap(List::stream)
        .forEach(
            one -> builder.environment().put(one.getName(), Objects.toString(one.getValue(), "")));
    builder.environment().put("KUBERNETES_EXEC_INFO", request().toString());
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException("it exited with " + process.exitValue());
      }
      JsonNode given = ApiClient.parseOrMissing(answer).path("status");
      if (given.path("token").asText().isEmpty() && !given.has("clientCertificateData")) {
        throw new IOException("it printed no ExecCredential with a token or a certificate");
      }
      return given;
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      process.destroy();
    }
  }

  private ObjectNode request() {
    ObjectNode request =
        ApiClient.JSON
            .createObjectNode()
            .put("apiVersion", exec.getApiVersion())
            .put("kind", "ExecCredential");
    ObjectNode spec = request.putObject("spec").put("interactive", false);
    if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
      spec.putObject("cluster")
          .put("server", cluster.getServer())
          .put("certificate-authority-data", cluster.getCertificateAuthorityData());
    }
    return request;
  }
}
