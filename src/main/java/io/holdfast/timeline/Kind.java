package io.holdfast.timeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind of Kubernetes object. Its properties are data, in {@code invariants/knowledge/kinds.yaml}.
 * The constants are the kinds that some code treats specially.
 */
public record Kind(String apiName) implements Comparable<Kind> {
  public static final Kind CLUSTER_VERSION = new Kind("ClusterVersion");
  public static final Kind CLUSTER_OPERATOR = new Kind("ClusterOperator");
  public static final Kind MACHINE_CONFIG_POOL = new Kind("MachineConfigPool");
  public static final Kind NODE = new Kind("Node");
  public static final Kind CLUSTER_SERVICE_VERSION = new Kind("ClusterServiceVersion");
  public static final Kind CLUSTER_EXTENSION = new Kind("ClusterExtension");
  public static final Kind CLUSTER_OBJECT_SET = new Kind("ClusterObjectSet");

  /** One row of {@code kinds.yaml}, which explains each field. */
  public record Info(
      String name,
      @Nullable String group,
      List<String> shortNames,
      List<String> formerNames,
      List<String> uniqueKeys,
      boolean namespaced,
      @Nullable String onlyName,
      @Nullable String label,
      boolean monitored,
      boolean olm,
      boolean phaseOnly) {
    public Info {
      shortNames = BuiltInData.orEmpty(shortNames);
      formerNames = BuiltInData.orEmpty(formerNames);
      uniqueKeys = BuiltInData.orEmpty(uniqueKeys);
    }
  }

  /** Loaded on first use, so that reading an input need not wait for it. */
  private static final class Table {
    static final List<Info> ROWS = List.of(BuiltInData.read("kinds.yaml", Info[].class));
    static final List<Kind> KINDS = ROWS.stream().map(row -> new Kind(row.name())).toList();
    static final Map<String, Kind> BY_NAME = new LinkedHashMap<>();

    static {
      KINDS.forEach(kind -> BY_NAME.put(kind.apiName, kind));
      ROWS.forEach(
          row -> row.formerNames().forEach(name -> BY_NAME.put(name, new Kind(row.name()))));
    }
  }

  /** In the order of the reports. */
  public static List<Kind> all() {
    return Table.KINDS;
  }

  /** Every kind's name in the API, and then the former names. */
  public static List<String> allNames() {
    return List.copyOf(Table.BY_NAME.keySet());
  }

  /** The kind with this current or former name. */
  public static Optional<Kind> named(String apiName) {
    return Optional.ofNullable(Table.BY_NAME.get(apiName));
  }

  /** The kind of the subjects whose ids begin with this prefix. */
  public static Optional<Kind> withPrefix(String prefix) {
    return all().stream()
        .filter(
            kind ->
                kind.prefix().equals(prefix)
                    || kind.info().formerNames().stream().anyMatch(prefix::equalsIgnoreCase))
        .findFirst();
  }

  public Info info() {
    return Table.ROWS.get(Table.KINDS.indexOf(this));
  }

  /** The first part of a subject's id. */
  public String prefix() {
    return apiName.toLowerCase(Locale.ROOT);
  }

  @Override
  public int compareTo(Kind other) {
    return Integer.compare(all().indexOf(this), all().indexOf(other));
  }

  // Written by hand: a record's generated equals and hashCode slow down start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Kind that && apiName.equals(that.apiName);
  }

  @Override
  public int hashCode() {
    return apiName.hashCode();
  }
}
