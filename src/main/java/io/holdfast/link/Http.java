package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.jspecify.annotations.Nullable;

/**
 * Gets one reply at a time, with time-outs and retries. It sends no credentials and follows only
 * the storage's own redirects.
 */
final class Http {
  private static final int TRIES = 5;

  /** The first pause is this part of the time-out, and each next is twice as long. */
  private static final int FIRST_PAUSE_PART = 40;

  /** A reply that brings less than this in one time-out has stalled. */
  private static final int TRICKLE = 1024;

  private final StorageSettings settings;
  private final HttpClient client;

  /** One try at a request, which can also fail for what it got. */
  interface Attempt<T> {
    T run() throws IOException;
  }

  Http(StorageSettings settings) {
    this.settings = settings;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(settings.patience());
    URI proxy = settings.proxy();
    if (proxy != null) {
      builder.proxy(
          ProxySelector.of(
              InetSocketAddress.createUnresolved(
                  proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
    }
    this.client = builder.build();
  }

  <T> T retrying(Attempt<T> attempt) throws IOException {
    long pause = settings.patience().toMillis() / FIRST_PAUSE_PART;
    int spent = 0;
    for (int tries = 1; ; tries++, pause *= 2) {
      try {
        return attempt.run();
      } catch (RequestFailure e) {
        if (e.isOfBucket() || e.sort == RequestFailure.Sort.FINAL) {
          throw e;
        }
        spent += e.sort == RequestFailure.Sort.SILENT ? 2 : 1;
        if (spent >= TRIES) {
          throw new RequestFailure(
              RequestFailure.Sort.FINAL, e.getMessage() + " (tried " + tries + " times)");
        }
        sleep(
            Math.max(
                Math.min(e.pause.toMillis(), settings.patience().toMillis()),
                pause / 2 + ThreadLocalRandom.current().nextLong(pause + 1)));
      }
    }
  }

  /** Writes the body of a 200 as it arrives, which may be gzip. {@code path} is already encoded. */
  void get(String path, OutputStream out, long most, Progress progress) throws IOException {
    URI address = URI.create(settings.endpoint() + path);
    for (int followed = 0; followed <= Redirects.MOST; followed++) {
      HttpResponse<Void> reply = send(address, out, most, progress);
      if (!Redirects.isRedirect(reply.statusCode())) {
        requireSuccess(reply);
        return;
      }
      address =
          Redirects.of(settings.endpoint())
              .target(address, reply.headers().firstValue("Location").orElse(""));
    }
    throw new RequestFailure(
        RequestFailure.Sort.FINAL, peer() + " redirects more than " + Redirects.MOST + " times");
  }

  private HttpResponse<Void> send(URI address, OutputStream out, long most, Progress progress)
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
    Body body = new Body(out, most);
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
    long step = Math.min(100, settings.patience().toMillis());
    long before = 0;
    for (long quiet = 0; quiet < settings.patience().toMillis(); quiet += step) {
      try {
        HttpResponse<Void> response = reply.get(step, TimeUnit.MILLISECONDS);
        body.size();
        return response;
      } catch (TimeoutException e) {
        long size = body.size();
        progress.reached(size, () -> 0);
        quiet = size - before < TRICKLE ? quiet : -step;
        before = quiet < 0 ? size : before;
      } catch (ExecutionException e) {
        throw broken(Objects.requireNonNullElse(e.getCause(), e));
      } catch (InterruptedException e) {
        throw interrupted();
      }
    }
    throw silent();
  }

  private RequestFailure silent() {
    return new RequestFailure(
        RequestFailure.Sort.SILENT, peer() + " stalled for longer than --timeout");
  }

  private RequestFailure broken(Throwable cause) {
    if (cause instanceof HttpTimeoutException) {
      return silent();
    }
    if (cause instanceof SSLHandshakeException) {
      return new RequestFailure(
          RequestFailure.Sort.PASSING,
          "no secure connection to " + peer() + ": " + cause.getMessage());
    }
    return new RequestFailure(
        RequestFailure.Sort.PASSING,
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
          RequestFailure.Sort.PRIVATE,
          "the bucket is private"
              + code
              + "; download the run with your own login, as with gcloud storage cp -r, and give its"
              + " folder");
    } else if (status == 404) {
      throw new RequestFailure(RequestFailure.Sort.ABSENT, "no such bucket or object" + code);
    } else if (status != 200) {
      throw new RequestFailure(
          status == 408 || status == 429 || status >= 500
              ? RequestFailure.Sort.PASSING
              : RequestFailure.Sort.FINAL,
          (status == 407 ? "the proxy wants a login" : peer() + " refused") + code,
          Duration.ofSeconds(
              reply
                  .headers()
                  .firstValue("Retry-After")
                  .filter(value -> value.matches("\\d{1,6}"))
                  .map(Long::parseLong)
                  .orElse(0L)));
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
    return new RequestFailure(RequestFailure.Sort.FINAL, "interrupted");
  }

  /** Takes a body from the client's threads, and nothing more once it is closed. */
  private static final class Body {
    private final OutputStream out;
    private final long most;
    private long size;
    private boolean closed;
    private @Nullable String failure;

    Body(OutputStream out, long most) {
      this.out = out;
      this.most = most;
    }

    synchronized void add(byte[] part) {
      size += part.length;
      failure = size > most ? "the reply is larger than it may be" : failure;
      try {
        if (!closed && failure == null) {
          out.write(part);
        }
      } catch (IOException e) {
        failure = "cannot store it: " + IoMessages.of(e);
      }
    }

    synchronized long size() throws RequestFailure {
      if (failure != null) {
        throw new RequestFailure(RequestFailure.Sort.FINAL, failure);
      }
      return size;
    }

    synchronized void close() {
      closed = true;
    }
  }
}
