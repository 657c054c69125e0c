package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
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
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The two calls of the storage's JSON API that are used: list and download. */
record Bucket(Http http, String name) {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();
  private static final String FIELDS =
      "nextPageToken,prefixes,items(name,size,generation,md5Hash,crc32c,contentEncoding)";
  private static final int LARGEST_PAGE = 16 << 20;
  private static final int MOST_PAGES = 2000;

  /** By their names below the prefix. */
  record Contents(SortedMap<String, StoredObject> objects, NavigableSet<String> folders) {
    boolean isEmpty() {
      return objects.isEmpty() && folders.isEmpty();
    }
  }

  /** All that is under a prefix, or only one level. Names that lead elsewhere are left out. */
  Contents list(String prefix, boolean oneLevel) throws IOException {
    Contents contents = new Contents(new TreeMap<>(), new TreeSet<>());
    Set<String> tokens = new HashSet<>();
    String token = "";
    do {
      if (!tokens.add(token) || tokens.size() > MOST_PAGES) {
        throw new RequestFailure(RequestFailure.Sort.FINAL, "the listing has no end");
      }
      String query =
          "/storage/v1/b/"
              + name
              + "/o?prefix="
              + encoded(prefix)
              + "&maxResults=1000&fields="
              + encoded(FIELDS)
              + (oneLevel ? "&delimiter=%2F" : "")
              + (token.isEmpty() ? "" : "&pageToken=" + encoded(token));
      token =
          http.retrying(
              () -> {
                ByteArrayOutputStream page = new ByteArrayOutputStream();
                http.get(query, page, LARGEST_PAGE, Progress.SILENT);
                return readPage(page.toByteArray(), name, prefix, contents);
              });
    } while (!token.isEmpty());
    return contents;
  }

  /** Adds what a page lists, and returns the token of the next, or nothing after the last. */
  static String readPage(byte[] reply, String bucket, String prefix, Contents into)
      throws RequestFailure {
    JsonNode page;
    try {
      Content content = Content.of(new ByteArrayInputStream(reply), "the listing");
      page = JSON.readTree(content.utf8().readNBytes(LARGEST_PAGE));
      page = content.damage() == null ? page : null;
    } catch (IOException e) {
      page = null;
    }
    if (page == null
        || !page.isObject()
        || page.has("error")
        || (page.hasNonNull("items") && !page.get("items").isArray())) {
      throw new RequestFailure(RequestFailure.Sort.PASSING, "the listing is damaged");
    }
    for (JsonNode item : page.path("items")) {
      String size = item.path("size").asText();
      if (!item.path("name").isTextual() || !size.matches("\\d{1,18}")) {
        throw new RequestFailure(RequestFailure.Sort.PASSING, "the listing is damaged");
      }
      String full = item.path("name").asText();
      below(prefix, full)
          .ifPresent(
              inner -> {
                into.objects()
                    .put(
                        inner,
                        new StoredObject(
                            bucket,
                            full,
                            Long.parseLong(size),
                            item.path("generation").asText(""),
                            item.path("crc32c").asText(""),
                            item.path("md5Hash").asText(""),
                            item.path("contentEncoding").asText().equals("gzip")));
                // An emulator may not fold names into folders.
                if (inner.contains("/")) {
                  into.folders().add(inner.substring(0, inner.indexOf('/')));
                }
              });
    }
    page.path("prefixes")
        .forEach(
            folder ->
                below(prefix, folder.asText().replaceFirst("/$", ""))
                    .ifPresent(into.folders()::add));
    return page.path("nextPageToken").asText("");
  }

  private static Optional<String> below(String prefix, String name) {
    return Optional.of(name)
        .filter(full -> full.startsWith(prefix))
        .map(full -> full.substring(prefix.length()))
        .filter(
            inner ->
                Stream.of(inner.split("[/\\\\]", -1)).noneMatch(List.of("", ".", "..")::contains)
                    && inner.chars().noneMatch(Character::isISOControl));
  }

  /** {@code most} bounds an object that the server unpacks. */
  void download(StoredObject object, FileChannel file, long most, Progress progress)
      throws IOException {
    http.retrying(
        () -> {
          // A server that unpacks an object ignores ranges, so every try starts again.
          http.get(
              "/download/storage/v1/b/" + name + "/o/" + encoded(object.name()) + "?alt=media",
              Channels.newOutputStream(file.truncate(0)),
              object.packed() ? most : 2 * object.size() + 1024,
              (done, unknown) -> progress.reached(done, object::size));
          if (!object.isIn(file)) {
            throw new RequestFailure(
                RequestFailure.Sort.PASSING, "it does not have its listed size and checksum");
          }
          return file;
        });
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
