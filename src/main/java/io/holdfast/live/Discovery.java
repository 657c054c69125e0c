package io.holdfast.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks the API server which resources it has. */
final class Discovery {
  private static final String AGGREGATED =
      "application/json;g=apidiscovery.k8s.io;v=%s;as=APIGroupDiscoveryList";
  private static final String ACCEPT =
      AGGREGATED.formatted("v2") + "," + AGGREGATED.formatted("v2beta1") + ",application/json";

  private final ApiClient client;
  private final Map<String, Document> documents = new HashMap<>();

  /** The answer for {@code api} or {@code apis}. */
  private record Document(String etag, List<ApiResource> resources) {}

  Discovery(ApiClient client) {
    this.client = client;
  }

  /**
   * Whether asking again is cheap. Before Kubernetes 1.27, it takes a request for each API group.
   */
  boolean isCheap() {
    return documents.values().stream().noneMatch(document -> document.etag().isEmpty());
  }

  /** The resources that can be listed, in the server's order of preference. */
  List<ApiResource> resources() throws IOException {
    Map<String, ApiResource> byName = new LinkedHashMap<>();
    for (String root : List.of("api", "apis")) {
      read(root).resources().stream()
          .filter(resource -> resource.verbs().contains("list"))
          .forEach(resource -> byName.putIfAbsent(resource.name(), resource));
    }
    return List.copyOf(byName.values());
  }

  private Document read(String root) throws IOException {
    Document known = documents.get(root);
    Map<String, String> headers =
        known == null || known.etag().isEmpty()
            ? Map.of("Accept", ACCEPT)
            : Map.of("Accept", ACCEPT, "If-None-Match", known.etag());
    try (ApiClient.Answer answer = client.open(root, headers, Duration.ZERO)) {
      JsonNode body = ApiClient.JSON.readTree(answer.body());
      if (!body.path("kind").asText().startsWith("API")) {
        throw new IOException("it is no Kubernetes API server");
      }
      Document fresh =
          body.has("items")
              ? new Document(answer.etag(), aggregated(body))
              : new Document("", groupByGroup(root, body));
      documents.put(root, fresh);
      return fresh;
    } catch (JsonProcessingException e) {
      throw new IOException("it is no Kubernetes API server", e);
    } catch (ApiFailure e) {
      if (known != null && ApiFailure.hasCode(e, ApiFailure.NOT_MODIFIED)) {
        return known;
      }
      throw e;
    }
  }

  private static List<ApiResource> aggregated(JsonNode body) {
    List<ApiResource> all = new ArrayList<>();
    for (JsonNode group : body.path("items")) {
      for (JsonNode version : group.path("versions")) {
        for (JsonNode one : version.path("resources")) {
          String kind = one.path("responseKind").path("kind").asText();
          all.add(
              new ApiResource(
                  group.path("metadata").path("name").asText(),
                  version.path("version").asText(),
                  one.path("resource").asText(),
                  kind,
                  one.path("scope").asText().equals("Namespaced"),
                  one.path("subresources").findValuesAsText("subresource").contains("status"),
                  texts(one.path("verbs")),
                  aliases(kind, one.path("singularResource"), one),
                  texts(one.path("categories"))));
        }
      }
    }
    return all;
  }

  private List<ApiResource> groupByGroup(String root, JsonNode body) throws IOException {
    List<ApiResource> all = new ArrayList<>();
    for (JsonNode version : body.path("versions")) {
      all.addAll(ofVersion(root + "/" + version.asText(), "", version.asText()));
    }
    for (JsonNode group : body.path("groups")) {
      for (JsonNode version : group.path("versions")) {
        try {
          all.addAll(
              ofVersion(
                  root + "/" + version.path("groupVersion").asText(),
                  group.path("name").asText(),
                  version.path("version").asText()));
        } catch (ApiFailure e) {
          // An extension's own API server is down. Its kinds are found when it is back.
        }
      }
    }
    return all;
  }

  private List<ApiResource> ofVersion(String path, String group, String version)
      throws IOException {
    JsonNode resources = client.get(path).path("resources");
    List<String> names = resources.findValuesAsText("name");
    return resources
        .valueStream()
        .filter(one -> !one.path("name").asText().contains("/"))
        .map(
            one ->
                new ApiResource(
                    group,
                    version,
                    one.path("name").asText(),
                    one.path("kind").asText(),
                    one.path("namespaced").asBoolean(),
                    names.contains(one.path("name").asText() + "/status"),
                    texts(one.path("verbs")),
                    aliases(one.path("kind").asText(), one.path("singularName"), one),
                    texts(one.path("categories"))))
        .toList();
  }

  private static Set<String> aliases(String kind, JsonNode singular, JsonNode resource) {
    return Stream.concat(
            Stream.of(kind.toLowerCase(Locale.ROOT), singular.asText()),
            texts(resource.path("shortNames")).stream())
        .collect(Collectors.toSet());
  }

  private static Set<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).collect(Collectors.toSet());
  }
}
