package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Sends GET requests to one cluster's API server. It never tries again: its callers must know of
 * each failure.
 */
final class ApiClient implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();
  static final Map<String, String> ACCEPT_JSON = Map.of("Accept", "application/json");
  private static final int LONGEST_ERROR = 1 << 16;

  private final Kubeconfig kubeconfig;
  private final HttpClient http;
  private final ClusterClock clock;
  private final Duration timeout;

  /** An answer. {@code etag} is empty if it has none. */
  record Answer(InputStream body, String etag) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      body.close();
    }
  }

  /** Throws {@link BadInputException} if the configuration is wrong. No request is sent yet. */
  ApiClient(ClusterAccess access, ClusterClock clock) {
    this.clock = clock;
    this.timeout = access.timeout();
    try {
      kubeconfig = Kubeconfig.load(access);
      Config config = kubeconfig.config();
      config.setUserAgent("holdfast");
      config.setRequestRetryBackoffLimit(0);
      config.setConnectionTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
      // With a connection for each watch, a dead one is dropped with its watch, and holds up no
      // other.
      config.setHttp2Disable(true);
      http = new JdkHttpClientFactory().newBuilder(config).build();
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException e) {
      Throwable cause = ExceptionUtils.getRootCause(e);
      throw new BadInputException(
          "cannot use the kubeconfig's certificates or keys: "
              + (cause instanceof IOException io
                  ? Objects.toString(io.getMessage(), IoMessages.of(io))
                  : Objects.toString(cause.getMessage(), "they are not valid")));
    }
  }

  /** The server's address, without any password. */
  String server() {
    return kubeconfig.config().getMasterUrl().replaceFirst("//[^/]*@", "//").replaceFirst("/$", "");
  }

  static JsonNode parseOrMissing(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  JsonNode get(String path) throws IOException {
    try (Answer answer = open(path, ACCEPT_JSON, Duration.ZERO)) {
      return JSON.readTree(answer.body());
    }
  }

  /**
   * Throws {@link ApiFailure} if the server refuses, and {@link InterruptedIOException} if the
   * thread is interrupted.
   *
   * @param path without its first slash
   * @param quiet for how much longer than the timeout the body may rightly be silent
   */
  Answer open(String path, Map<String, String> headers, Duration quiet) throws IOException {
    HttpRequest.Builder request =
        http.newHttpRequestBuilder().uri(kubeconfig.config().getMasterUrl() + path);
    headers.forEach(request::header);
    ResponseBody body = new ResponseBody(timeout.plus(quiet));
    Duration sent = clock.elapsed();
    HttpResponse<AsyncBody> response = send(request.build(), body);
    clock.observe(response.header("Date"), sent);
    body.begin(response.body());
    if (response.isSuccessful()) {
      return new Answer(body, Objects.toString(response.header("ETag"), ""));
    }
    if (response.code() == ApiFailure.UNAUTHORIZED && kubeconfig.plugin() != null) {
      kubeconfig.plugin().forget();
    }
    try (body) {
      throw new ApiFailure(
          response.code(), parseOrMissing(new String(body.readNBytes(LONGEST_ERROR), UTF_8)));
    }
  }

  private HttpResponse<AsyncBody> send(HttpRequest request, ResponseBody body) throws IOException {
    CompletableFuture<HttpResponse<AsyncBody>> pending;
    try {
      pending = http.consumeBytes(request, body);
    } catch (RuntimeException e) {
      throw inPlainWords(e);
    }
    try {
      return pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw inPlainWords(e);
    } catch (TimeoutException e) {
      throw new ResponseBody.SilenceException(timeout);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      pending.cancel(true);
    }
  }

  private static IOException inPlainWords(Exception failure) {
    UncheckedIOException ofCredentials =
        ExceptionUtils.throwableOfType(failure, UncheckedIOException.class);
    if (ofCredentials != null) {
      return Objects.requireNonNull(ofCredentials.getCause());
    }
    if (ExceptionUtils.indexOfType(failure, UnresolvedAddressException.class) >= 0) {
      return new IOException("the host's name is not known", failure);
    }
    if (ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0) {
      return new IOException("the connection was refused, or timed out", failure);
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    String cause = Objects.toString(root.getMessage(), "the connection was lost");
    // The JDK quotes a header that it refuses, and that may be the token.
    if (root instanceof IllegalArgumentException && cause.contains("header")) {
      return new IOException("the credentials have a character that HTTP does not allow");
    }
    return new IOException(
        ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0
            ? "the server's certificate is not trusted: " + cause
            : cause,
        failure);
  }

  @Override
  public void close() {
    http.close();
  }
}
