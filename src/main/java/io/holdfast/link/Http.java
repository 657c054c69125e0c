package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.link.RequestFailure.Reason;
import io.holdfast.source.IoMessages;
import io.holdfast.source.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends GET requests with timeouts and retries. It sends no credentials to the storage, and follows
 * only redirects within it.
 */
final class Http {
  private static final int TRIES = 5;

  /** The first backoff is the timeout divided by this. Each later one is twice as long. */
  private static final int FIRST_BACKOFF_DIVISOR = 40;

  /** A response that delivers fewer bytes than this within one timeout has stalled. */
  private static final int MIN_PROGRESS_BYTES = 1024;

  private final StorageSettings settings;
  private final HttpClient client;

  Http(StorageSettings settings) {
    this.settings = settings;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(settings.timeout());
    URI proxy = settings.proxy();
    if (proxy != null) {
      builder.proxy(
          ProxySelector.of(
              InetSocketAddress.createUnresolved(proxy.getHost(), Redirects.port(proxy))));
    }
    this.client = builder.build();
  }

  <T> T retrying(IOSupplier<T> attempt) throws IOException {
    long backoff = settings.timeout().toMillis() / FIRST_BACKOFF_DIVISOR;
    int spent = 0;
    for (int tries = 1; ; tries++, backoff *= 2) {
      try {
        return attempt.get();
      } catch (RequestFailure e) {
        if (e.isBucketSpecific() || e.reason == Reason.PERMANENT) {
          throw e;
        }
        spent += e.reason == Reason.TIMEOUT ? 2 : 1;
        if (spent >= TRIES) {
          throw new RequestFailure(
              Reason.PERMANENT, e.getMessage() + " (tried " + tries + " times)");
        }
        sleep(
            Math.max(
                Math.min(e.retryAfter.toMillis(), settings.timeout().toMillis()),
                backoff / 2 + ThreadLocalRandom.current().nextLong(backoff + 1)));
      }
    }
  }

  /** Writes the body of a 200 as it arrives, which may be gzip. {@code path} is already encoded. */
  void get(String path, OutputStream out, long maxBytes, Progress progress) throws IOException {
    URI address = URI.create(settings.endpoint() + path);
    for (int followed = 0; followed <= Redirects.MAX_FOLLOWED; followed++) {
      HttpResponse<Void> reply = send(address, out, maxBytes, progress);
      if (!Redirects.isRedirect(reply.statusCode())) {
        requireSuccess(reply);
        return;
      }
      address =
          Redirects.of(settings.endpoint())
              .target(address, reply.headers().firstValue("Location").orElse(""));
    }
    throw new RequestFailure(
        Reason.PERMANENT, peer() + " redirects more than " + Redirects.MAX_FOLLOWED + " times");
  }

  private HttpResponse<Void> send(URI address, OutputStream out, long maxBytes, Progress progress)
      throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Accept-Encoding", "gzip")
            .header("User-Agent", "holdfast");
    URI proxy = settings.proxy();
    if (proxy != null && proxy.getUserInfo() != null) {
      request.header(
          "Proxy-Authorization",
          "Basic " + Base64.getEncoder().encodeToString(proxy.getUserInfo().getBytes(UTF_8)));
    }
    Body body = new Body(out, maxBytes);
    CompletableFuture<HttpResponse<Void>> reply =
        client.sendAsync(
            request.build(),
            head ->
                head.statusCode() == 200
                    ? HttpResponse.BodySubscribers.ofByteArrayConsumer(
                        part -> part.ifPresent(body::add))
                    : HttpResponse.BodySubscribers.discarding());
    try {
      return await(reply, body, progress);
    } finally {
      body.close();
      reply.cancel(true);
    }
  }

  private HttpResponse<Void> await(
      CompletableFuture<HttpResponse<Void>> reply, Body body, Progress progress)
      throws IOException {
    long step = Math.min(100, settings.timeout().toMillis());
    long before = 0;
    for (long quiet = 0; quiet < settings.timeout().toMillis(); quiet += step) {
      try {
        HttpResponse<Void> response = reply.get(step, TimeUnit.MILLISECONDS);
        body.size();
        return response;
      } catch (TimeoutException e) {
        long size = body.size();
        progress.reached(size, () -> 0);
        if (size - before >= MIN_PROGRESS_BYTES) {
          quiet = -step;
          before = size;
        }
      } catch (ExecutionException e) {
        throw connectionFailure(Objects.requireNonNullElse(e.getCause(), e));
      } catch (InterruptedException e) {
        throw interrupted();
      }
    }
    throw timedOut();
  }

  private RequestFailure timedOut() {
    return new RequestFailure(Reason.TIMEOUT, peer() + " stalled for longer than --timeout");
  }

  private RequestFailure connectionFailure(Throwable cause) {
    if (cause instanceof HttpTimeoutException) {
      return timedOut();
    }
    if (cause instanceof SSLHandshakeException) {
      return new RequestFailure(
          Reason.RETRYABLE, "no secure connection to " + peer() + ": " + cause.getMessage());
    }
    return new RequestFailure(
        Reason.RETRYABLE,
        cause instanceof ConnectException
            ? "cannot connect to " + peer()
            : "the connection to " + peer() + " broke");
  }

  private String peer() {
    URI proxy = settings.proxy();
    return settings.endpoint().getHost()
        + (proxy == null ? "" : " through the proxy " + proxy.getHost());
  }

  private void requireSuccess(HttpResponse<Void> reply) throws RequestFailure {
    int status = reply.statusCode();
    String code = " (HTTP " + status + ")";
    if (status == 401 || status == 403) {
      throw new RequestFailure(
          Reason.PRIVATE,
          "the bucket is private"
              + code
              + "; download the run with your own login, as with gcloud storage cp -r, and give its"
              + " folder");
    } else if (status == 404) {
      throw new RequestFailure(Reason.NOT_FOUND, "no such bucket or object" + code);
    } else if (status != 200) {
      boolean retryable = status == 408 || status == 429 || status >= 500;
      String retryAfter = reply.headers().firstValue("Retry-After").orElse("");
      throw new RequestFailure(
          retryable ? Reason.RETRYABLE : Reason.PERMANENT,
          (status == 407 ? "the proxy wants a login" : peer() + " refused") + code,
          Duration.ofSeconds(retryAfter.matches("\\d{1,6}") ? Long.parseLong(retryAfter) : 0));
    }
  }

  private static void sleep(long millis) throws RequestFailure {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static RequestFailure interrupted() {
    Thread.currentThread().interrupt();
    return new RequestFailure(Reason.PERMANENT, "interrupted");
  }

  /** Receives a response body from the client's threads, and ignores data once it is closed. */
  private static final class Body {
    private final OutputStream out;
    private final long maxBytes;
    private long size;
    private boolean closed;
    private @Nullable String failure;

    Body(OutputStream out, long maxBytes) {
      this.out = out;
      this.maxBytes = maxBytes;
    }

    synchronized void add(byte[] part) {
      size += part.length;
      failure = size > maxBytes ? "the reply is larger than it may be" : failure;
      try {
        if (!closed && failure == null) {
          out.write(part);
        }
      } catch (IOException e) {
        failure = "cannot store it: " + IoMessages.of(e);
      }
    }

    /** Throws if the body was too large, or could not be written. */
    synchronized long size() throws RequestFailure {
      if (failure != null) {
        throw new RequestFailure(Reason.PERMANENT, failure);
      }
      return size;
    }

    synchronized void close() {
      closed = true;
    }
  }
}
