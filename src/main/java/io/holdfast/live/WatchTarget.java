package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.knowledge.WatchKnowledge;
import java.net.URLEncoder;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The objects that one list or watch request is for.
 *
 * @param namespace empty for all
 * @param contextOnly whether the objects only explain other subjects, and are not judged themselves
 */
record WatchTarget(
    ApiResource resource, String namespace, String userSelector, boolean contextOnly) {
  private String labelSelector() {
    String ofKind =
        namespace.isEmpty()
            ? WatchKnowledge.builtIn().labelSelectors().getOrDefault(resource.kindName(), "")
            : "";
    return Stream.of(userSelector, ofKind)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(","));
  }

  String name() {
    return resource.name() + (namespace.isEmpty() ? "" : " in " + namespace);
  }

  boolean isWholeCluster() {
    return namespace.isEmpty() && userSelector.isEmpty();
  }

  /** The path of a request. The parameters are names and values in turn. */
  String path(String... parameters) {
    StringJoiner query = new StringJoiner("&", resource.path(namespace) + "?", "");
    for (int i = 0; i < parameters.length; i += 2) {
      query.add(parameters[i] + "=" + URLEncoder.encode(parameters[i + 1], UTF_8));
    }
    return query
        + (labelSelector().isEmpty()
            ? ""
            : "&labelSelector=" + URLEncoder.encode(labelSelector(), UTF_8));
  }
}
