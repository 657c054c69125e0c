package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.holdfast.link.RequestFailure.Reason;
import io.holdfast.source.Content;
import io.holdfast.source.Progress;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The two calls of Google Cloud Storage's JSON API that holdfast uses: list and download. */
record Bucket(Http http, String name) {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();
  private static final String FIELDS =
      "nextPageToken,prefixes,items(name,size,generation,md5Hash,crc32c,contentEncoding)";
  private static final int MAX_PAGE_BYTES = 16 << 20;
  private static final int MAX_PAGES = 2000;

  /** A listing. Names are relative to the listed prefix. */
  record Contents(SortedMap<String, StoredObject> objects, NavigableSet<String> folders) {
    boolean isEmpty() {
      return objects.isEmpty() && folders.isEmpty();
    }
  }

  /** Lists everything under a prefix, or one level. Names that escape the prefix are skipped. */
  Contents list(String prefix, boolean oneLevel) throws IOException {
    Contents contents = new Contents(new TreeMap<>(), new TreeSet<>());
    Set<String> tokens = new HashSet<>();
    String token = "";
    do {
      if (!tokens.add(token) || tokens.size() > MAX_PAGES) {
        throw new RequestFailure(Reason.PERMANENT, "the listing has no end");
      }
      String query =
          "/storage/v1/b/%s/o?prefix=%s&maxResults=1000&fields=%s"
                  .formatted(name, encoded(prefix), encoded(FIELDS))
              + (oneLevel ? "&delimiter=%2F" : "")
              + (token.isEmpty() ? "" : "&pageToken=" + encoded(token));
      token =
          http.retrying(
              () -> {
                ByteArrayOutputStream page = new ByteArrayOutputStream();
                http.get(query, page, MAX_PAGE_BYTES, Progress.SILENT);
                return readPage(page.toByteArray(), prefix, contents);
              });
    } while (!token.isEmpty());
    return contents;
  }

  /** Adds a page's items to a listing. Returns the next page's token; empty after the last. */
  private String readPage(byte[] reply, String prefix, Contents into) throws RequestFailure {
    JsonNode page;
    try {
      Content content = Content.of(new ByteArrayInputStream(reply), "the listing");
      page = JSON.readTree(content.utf8().readNBytes(MAX_PAGE_BYTES));
      page = content.damage() == null ? page : null;
    } catch (IOException e) {
      page = null;
    }
    if (page == null
        || !page.isObject()
        || page.has("error")
        || (page.hasNonNull("items") && !page.get("items").isArray())) {
      throw new RequestFailure(Reason.RETRYABLE, "the listing is damaged");
    }
    for (JsonNode item : page.path("items")) {
      String size = item.path("size").asText();
      if (!item.path("name").isTextual() || !size.matches("\\d{1,18}")) {
        throw new RequestFailure(Reason.RETRYABLE, "the listing is damaged");
      }
      String full = item.path("name").asText();
      if (isBelow(prefix, full)) {
        String relative = full.substring(prefix.length());
        into.objects().put(relative, storedObject(item));
        // An emulator may not group names into folders.
        if (relative.contains("/")) {
          into.folders().add(relative.substring(0, relative.indexOf('/')));
        }
      }
    }
    for (JsonNode item : page.path("prefixes")) {
      String folder = item.asText().replaceFirst("/$", "");
      if (isBelow(prefix, folder)) {
        into.folders().add(folder.substring(prefix.length()));
      }
    }
    return page.path("nextPageToken").asText("");
  }

  private StoredObject storedObject(JsonNode item) {
    return new StoredObject(
        name,
        item.path("name").asText(),
        Long.parseLong(item.path("size").asText()),
        item.path("generation").asText(""),
        item.path("crc32c").asText(""),
        item.path("md5Hash").asText(""),
        item.path("contentEncoding").asText().equals("gzip"));
  }

  private static boolean isBelow(String prefix, String name) {
    if (!name.startsWith(prefix)) {
      return false;
    }
    String relative = name.substring(prefix.length());
    return Stream.of(relative.split("[/\\\\]", -1)).noneMatch(List.of("", ".", "..")::contains)
        && relative.chars().noneMatch(Character::isISOControl);
  }

  /** {@code maxBytes} limits the size of an object that the server may decompress. */
  void download(StoredObject object, FileChannel file, long maxBytes, Progress progress)
      throws IOException {
    http.retrying(
        () -> {
          // A server that decompresses an object ignores ranges, so a retry starts over.
          http.get(
              "/download/storage/v1/b/" + name + "/o/" + encoded(object.name()) + "?alt=media",
              Channels.newOutputStream(file.truncate(0)),
              object.packed() ? maxBytes : 2 * object.size() + 1024,
              (done, unknown) -> progress.reached(done, object::size));
          if (!object.matchesFile(file)) {
            throw new RequestFailure(
                Reason.RETRYABLE, "it does not have its listed size and checksum");
          }
          return file;
        });
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
