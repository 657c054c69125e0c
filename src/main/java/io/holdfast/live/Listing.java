package io.holdfast.live;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The objects of a target at one revision of the cluster.
 *
 * @param items by namespace and name
 */
record Listing<T>(String resourceVersion, Map<String, T> items) {
  private static final String PAGE_SIZE = "500";
  private static final Map<String, String> ACCEPT_METADATA =
      Map.of(
          "Accept",
          "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json");

  long revision() {
    return ObjectVersion.revision(resourceVersion);
  }

  static Listing<ObjectVersion> now(ApiClient client, WatchTarget target, KeptFields fields)
      throws IOException {
    return read(
        client,
        target,
        target.path("limit", PAGE_SIZE),
        ApiClient.ACCEPT_JSON,
        item -> ObjectVersion.of(item, fields));
  }

  /** The server answers from etcd's history, until that is compacted. */
  static Listing<ObjectVersion> at(
      long revision, ApiClient client, WatchTarget target, KeptFields fields) throws IOException {
    Listing<ObjectVersion> listing =
        read(
            client,
            target,
            target.path(
                "limit",
                PAGE_SIZE,
                "resourceVersion",
                String.valueOf(revision),
                "resourceVersionMatch",
                "Exact"),
            ApiClient.ACCEPT_JSON,
            item -> ObjectVersion.of(item, fields));
    if (listing.revision() != revision) {
      throw new ApiFailure(
          ApiFailure.GONE,
          ApiClient.JSON
              .createObjectNode()
              .put("message", "the server cannot list an earlier revision"));
    }
    return listing;
  }

  /** Only the present revision of each object. */
  static Listing<Long> revisions(ApiClient client, WatchTarget target) throws IOException {
    return read(
        client,
        target,
        target.path("limit", PAGE_SIZE),
        ACCEPT_METADATA,
        item -> ObjectVersion.revision(ObjectVersion.resourceVersionOf(item)));
  }

  /** One item at a time is held whole, since a page of CSVs can have hundreds of megabytes. */
  private static <T> Listing<T> read(
      ApiClient client,
      WatchTarget target,
      String firstPage,
      Map<String, String> headers,
      Function<JsonNode, T> convert)
      throws IOException {
    Map<String, T> items = new LinkedHashMap<>();
    String path = firstPage;
    while (true) {
      JsonNode metadata = ApiClient.JSON.missingNode();
      try (ApiClient.Answer answer = client.open(path, headers, Duration.ZERO);
          JsonParser parser = ApiClient.JSON.createParser(answer.body())) {
        parser.nextToken();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String field = parser.currentName();
          if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
              JsonNode item = parser.readValueAsTree();
              items.put(ObjectVersion.keyOf(item), convert.apply(item));
            }
          } else if (field.equals("metadata")) {
            metadata = parser.readValueAsTree();
          } else {
            parser.skipChildren();
          }
        }
      }
      if (!metadata.isObject()) {
        throw new IOException("the server's answer is no List");
      }
      String next = metadata.path("continue").asText();
      if (next.isEmpty()) {
        return new Listing<>(metadata.path("resourceVersion").asText(), items);
      }
      path = target.path("limit", PAGE_SIZE, "continue", next);
    }
  }
}
