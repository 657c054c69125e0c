package io.holdfast.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object.
 *
 * @param json its kept fields
 * @param fingerprint see {@link KeptFields#fingerprint}
 * @param written the newest time in its managedFields, which the API server sets on nearly every
 *     write
 */
record ObjectVersion(
    String namespace,
    String name,
    String uid,
    long revision,
    String json,
    String fingerprint,
    @Nullable Instant written) {
  static ObjectVersion of(JsonNode object, KeptFields fields) {
    JsonNode metadata = object.path("metadata");
    Instant written = null;
    for (JsonNode entry : metadata.path("managedFields")) {
      written =
          Timestamps.later(
              written, entry.has("time") ? Timestamps.tryParse(entry.path("time").asText()) : null);
    }
    ObjectNode kept = fields.of(object);
    String fingerprint = fields.fingerprint(kept);
    kept.withObjectProperty("metadata").put("resourceVersion", resourceVersionOf(object));
    return new ObjectVersion(
        metadata.path("namespace").asText(),
        metadata.path("name").asText(),
        metadata.path("uid").asText(),
        revision(resourceVersionOf(object)),
        kept.toString(),
        fingerprint,
        written);
  }

  static String resourceVersionOf(JsonNode object) {
    return object.path("metadata").path("resourceVersion").asText();
  }

  /**
   * A resourceVersion is a number that grows with each write. This is 0 for a server that has
   * others.
   */
  static long revision(String resourceVersion) {
    return NumberUtils.toLong(resourceVersion);
  }

  static String keyOf(JsonNode object) {
    return object.path("metadata").path("namespace").asText()
        + "/"
        + object.path("metadata").path("name").asText();
  }

  String key() {
    return namespace + "/" + name;
  }
}
