package io.holdfast.live;

import io.holdfast.timeline.Kind;
import java.util.Locale;
import java.util.Set;

/**
 * A resource that the cluster serves, in its preferred version.
 *
 * @param aliases its singular, its kind and its short names, in lower case
 * @param categories such as {@code all}
 */
record ApiResource(
    String group,
    String version,
    String plural,
    String kindName,
    boolean namespaced,
    boolean hasStatus,
    Set<String> verbs,
    Set<String> aliases,
    Set<String> categories) {
  /** Its name in kubectl and in RBAC's messages, such as {@code deployments.apps}. */
  String name() {
    return group.isEmpty() ? plural : plural + "." + group;
  }

  String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  Kind kind() {
    return Kind.of(kindName, group);
  }

  /** The path of its objects in a namespace, or in all if that is empty. */
  String path(String namespace) {
    return (group.isEmpty() ? "api/" : "apis/")
        + apiVersion()
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + plural;
  }

  /**
   * Whether kubectl would take the word for it: {@code name}, {@code name.group} or {@code
   * name.version.group}.
   */
  boolean isCalled(String word) {
    String[] parts = word.toLowerCase(Locale.ROOT).split("\\.", 2);
    String wanted = parts.length == 1 ? "" : parts[1];
    return (plural.equals(parts[0]) || aliases.contains(parts[0]))
        && (wanted.isEmpty()
            || (group + ".").startsWith(wanted + ".")
            || group.equals(wanted.replaceFirst("^v\\d\\w*+(\\.|$)", "")));
  }
}
