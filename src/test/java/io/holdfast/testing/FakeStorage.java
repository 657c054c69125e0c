package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Google Cloud Storage's JSON API on loopback, with its known quirks and faults. */
public final class FakeStorage implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PAGE = 3;

  /** What can happen to one request. */
  public enum Fault {
    CUT,
    STALL,
    SILENT,
    WRONG_BYTES,
    ENDLESS,
    HTML,
    HTTP_400,
    HTTP_401,
    HTTP_403,
    HTTP_404,
    HTTP_408,
    HTTP_429,
    HTTP_503,
    /** Each of these redirects to the same path, at {@link #redirectsTo}. */
    HTTP_301,
    HTTP_302,
    HTTP_303,
    HTTP_307,
    HTTP_308
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Stored(byte[] bytes, boolean packed) {}

  public final List<String> downloads = new CopyOnWriteArrayList<>();
  public final List<HttpExchange> requests = new CopyOnWriteArrayList<>();

  /** Whether it unpacks what is stored as gzip, whatever the request accepts. */
  public volatile boolean transcodes;

  public volatile String checksum = "crc32c";

  /** The prefix of a redirect's location. It is always on loopback. */
  public volatile String redirectsTo = "";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final SortedMap<String, Stored> objects = new ConcurrentSkipListMap<>();
  private final Map<String, Queue<Fault>> faults = new ConcurrentHashMap<>();

  public FakeStorage() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            serve(exchange);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  public String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** {@code name} begins with the bucket. */
  public void put(String name, String text) {
    put(name, text.getBytes(UTF_8), false);
  }

  public void put(String name, byte[] stored, boolean packed) {
    objects.put(name, new Stored(stored, packed));
  }

  /** Makes the next requests whose path has this ending fail, with one fault each. */
  public void fail(String ending, List<Fault> next) {
    faults.put(ending, new ConcurrentLinkedQueue<>(next));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException, InterruptedException {
    requests.add(exchange);
    String asked = exchange.getRequestURI().getRawPath();
    String[] path = asked.replaceFirst("^/download/", "/").split("/", -1);
    if (path.length > 6 && !asked.startsWith("/download/")) {
      exchange.getResponseHeaders().add("Location", "/download" + exchange.getRequestURI());
      exchange.sendResponseHeaders(303, -1);
      return;
    }
    Map<String, String> query =
        Stream.of(exchange.getRequestURI().getRawQuery().split("&", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    Fault fault =
        faults.entrySet().stream()
            .filter(one -> exchange.getRequestURI().getPath().endsWith(one.getKey()))
            .findFirst()
            .map(one -> one.getValue().poll())
            .orElse(null);
    byte[] body;
    if (path.length == 6) {
      body = Archives.compress("gz", JSON.writeValueAsBytes(page(path[4], query)));
      exchange.getResponseHeaders().add("Content-Encoding", "gzip");
    } else {
      String name = URLDecoder.decode(path[6].replace("+", "%2B"), UTF_8);
      downloads.add(name.substring(name.lastIndexOf('/') + 1));
      Stored stored = objects.get(path[4] + "/" + name);
      boolean unpack =
          stored.packed()
              && (transcodes
                  || !"gzip".equals(exchange.getRequestHeaders().getFirst("Accept-Encoding")));
      body =
          unpack
              ? new GZIPInputStream(new ByteArrayInputStream(stored.bytes())).readAllBytes()
              : stored.bytes().clone();
      if (stored.packed() && !unpack) {
        exchange.getResponseHeaders().add("Content-Encoding", "gzip");
      }
    }
    send(exchange, body, fault);
  }

  private void send(HttpExchange exchange, byte[] whole, Fault fault)
      throws IOException, InterruptedException {
    if (fault != null && fault.name().startsWith("HTTP_")) {
      exchange.getResponseHeaders().add("Location", redirectsTo + exchange.getRequestURI());
      exchange.sendResponseHeaders(Integer.parseInt(fault.name().substring(5)), -1);
      return;
    }
    Thread.sleep(fault == Fault.SILENT ? 60_000 : 0);
    byte[] body = fault == Fault.HTML ? "<html>Please log in</html>".getBytes(UTF_8) : whole;
    if (fault == Fault.WRONG_BYTES) {
      body[body.length / 2] ^= 1;
    }
    exchange.sendResponseHeaders(200, transcodes || fault == Fault.ENDLESS ? 0 : body.length);
    OutputStream out = exchange.getResponseBody();
    out.write(body, 0, fault == Fault.CUT || fault == Fault.STALL ? body.length / 2 : body.length);
    out.flush();
    Thread.sleep(fault == Fault.STALL ? 60_000 : 0);
    while (fault == Fault.ENDLESS) {
      out.write(new byte[1 << 16]);
    }
  }

  /** Every second page is empty, and has no items at all. */
  private Map<String, Object> page(String bucket, Map<String, String> query) {
    String prefix = bucket + "/" + query.get("prefix");
    List<String> names =
        objects.keySet().stream()
            .filter(name -> name.startsWith(prefix))
            .map(
                name ->
                    query.containsKey("delimiter") && name.indexOf('/', prefix.length()) > 0
                        ? name.substring(0, name.indexOf('/', prefix.length()) + 1)
                        : name)
            .distinct()
            .toList();
    int number =
        Integer.parseInt(query.getOrDefault("pageToken", "+/= 0").substring("+/= ".length()));
    Map<String, Object> page = new HashMap<>();
    List<String> own =
        names.stream().skip(number / 2 * (long) PAGE).limit(number % 2 == 0 ? PAGE : 0).toList();
    if (!own.isEmpty()) {
      page.put(
          "items", own.stream().filter(name -> !name.endsWith("/")).map(this::describe).toList());
      page.put(
          "prefixes",
          own.stream()
              .filter(name -> name.endsWith("/"))
              .map(name -> name.substring(bucket.length() + 1))
              .toList());
    }
    if ((number / 2 + 1) * PAGE < names.size()) {
      page.put("nextPageToken", "+/= " + (number + 1));
    }
    return page;
  }

  private Map<String, String> describe(String name) {
    Stored stored = objects.get(name);
    CRC32C crc = new CRC32C();
    crc.update(stored.bytes());
    byte[] sum =
        checksum.equals("crc32c")
            ? ByteBuffer.allocate(4).putInt((int) crc.getValue()).array()
            : DigestUtils.md5(stored.bytes());
    return Map.of(
        "name",
        name.substring(name.indexOf('/') + 1),
        "size",
        String.valueOf(stored.bytes().length),
        "generation",
        "1",
        checksum,
        Base64.getEncoder().encodeToString(sum),
        "contentEncoding",
        stored.packed() ? "gzip" : "");
  }
}
