package io.holdfast.timeline;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of object that rules can judge. */
public enum Kind {
  CLUSTER_VERSION("ClusterVersion"),
  CLUSTER_OPERATOR("ClusterOperator"),
  MACHINE_CONFIG_POOL("MachineConfigPool"),
  NODE("Node"),
  CLUSTER_SERVICE_VERSION("ClusterServiceVersion"),
  CLUSTER_EXTENSION("ClusterExtension"),
  CLUSTER_OBJECT_SET("ClusterObjectSet");

  private final String apiName;
  private final String prefix;

  Kind(String apiName) {
    this.apiName = apiName;
    this.prefix = apiName.toLowerCase(Locale.ROOT);
  }

  /** What ClusterObjectSet was called until March 2026. */
  public static final String OLD_REVISION = "ClusterExtensionRevision";

  public static Optional<Kind> named(String apiName) {
    return apiName.equals(OLD_REVISION)
        ? Optional.of(CLUSTER_OBJECT_SET)
        : Stream.of(values()).filter(kind -> kind.apiName.equals(apiName)).findFirst();
  }

  public static Optional<Kind> withPrefix(String prefix) {
    return prefix.equalsIgnoreCase(OLD_REVISION)
        ? named(OLD_REVISION)
        : Stream.of(values()).filter(kind -> kind.prefix.equals(prefix)).findFirst();
  }

  /** The name in the Kubernetes API and in rule files. */
  public String apiName() {
    return apiName;
  }

  /** The first part of a subject's id. */
  public String prefix() {
    return prefix;
  }
}
