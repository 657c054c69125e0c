package io.holdfast.timeline;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of Kubernetes object. What holdfast knows of some kinds is data, in {@code
 * invariants/knowledge/kinds.yaml}. The constants are the kinds that some code treats specially.
 * Two kinds are equal if their subjects' ids begin alike.
 */
public final class Kind implements Comparable<Kind> {
  public static final Kind CLUSTER_VERSION = new Kind("ClusterVersion");
  public static final Kind CLUSTER_OPERATOR = new Kind("ClusterOperator");
  public static final Kind MACHINE_CONFIG_POOL = new Kind("MachineConfigPool");
  public static final Kind NODE = new Kind("Node");
  public static final Kind CLUSTER_SERVICE_VERSION = new Kind("ClusterServiceVersion");
  public static final Kind CLUSTER_EXTENSION = new Kind("ClusterExtension");
  public static final Kind CLUSTER_OBJECT_SET = new Kind("ClusterObjectSet");
  public static final Kind CATALOG_SOURCE = new Kind("CatalogSource");
  public static final Kind SUBSCRIPTION = new Kind("Subscription");
  public static final Kind INSTALL_PLAN = new Kind("InstallPlan");
  public static final Kind OPERATOR_GROUP = new Kind("OperatorGroup");
  public static final Kind POD_DISRUPTION_BUDGET = new Kind("PodDisruptionBudget");
  public static final Kind JOB = new Kind("Job");
  public static final Kind DEPLOYMENT = new Kind("Deployment");
  public static final Kind POD = new Kind("Pod");
  public static final Kind ALERT = new Kind("Alert");
  public static final Kind BACKEND = new Kind("Backend");
  public static final Kind REPEATED_EVENT = new Kind("RepeatedEvent");
  public static final Kind STATIC_POD = new Kind("StaticPod");
  public static final Kind CONTAINER = new Kind("Container");

  /** The shape of a kind's name, with or without its API group. */
  private static final Pattern NAME =
      Pattern.compile("([A-Za-z][A-Za-z0-9-]*+)(?:\\.([a-z0-9][a-z0-9.-]*+))?");

  private final String apiName;
  private final String prefix;

  /** Null for a constant until it is first needed, so that reading need not wait for the table. */
  private @Nullable KindInfo info;

  private Kind(String apiName) {
    this(apiName, apiName, null);
  }

  private Kind(String apiName, String prefix, @Nullable KindInfo info) {
    this.apiName = apiName;
    this.prefix = prefix.toLowerCase(Locale.ROOT);
    this.info = info;
  }

  private static final class Table {
    static final List<Kind> KINDS =
        KindInfo.rows().stream().map(row -> new Kind(row.name(), row.name(), row)).toList();
    static final Map<String, Kind> BY_NAME = new HashMap<>();
    static final Map<String, Integer> RANKS = new HashMap<>();

    static {
      for (Kind kind : KINDS) {
        BY_NAME.put(kind.prefix, kind);
        RANKS.put(kind.prefix, RANKS.size());
        kind.info().formerNames().forEach(name -> BY_NAME.put(name.toLowerCase(Locale.ROOT), kind));
      }
    }
  }

  /** The kinds of the table, in the order of the reports. */
  public static List<Kind> all() {
    return Table.KINDS;
  }

  /** The current and the former names of the kinds that pass a test. */
  public static List<String> names(Predicate<KindInfo> test) {
    return KindInfo.rows().stream()
        .filter(test)
        .flatMap(row -> Stream.concat(Stream.of(row.name()), row.formerNames().stream()))
        .toList();
  }

  /** The kind of the table that has this current or former name, in any letter case. */
  public static Optional<Kind> named(String name) {
    return Optional.ofNullable(Table.BY_NAME.get(name.toLowerCase(Locale.ROOT)));
  }

  /**
   * Any kind. The group is empty if it is the core group or is not known. A kind that is not in the
   * table has its group in its prefix, until {@link #withoutGroupInPrefix} removes that.
   */
  public static Kind of(String name, String group) {
    return named(name)
        .filter(kind -> kind.info().acceptsGroup(group))
        .orElseGet(
            () ->
                new Kind(
                    name,
                    group.isEmpty() ? name : name + "." + group,
                    KindInfo.unlisted(name, group)));
  }

  /** Parses {@code Name} or {@code Name.group}. */
  public static Optional<Kind> parse(String text) {
    Matcher parts = NAME.matcher(text);
    return parts.matches()
        ? Optional.of(of(parts.group(1), Objects.toString(parts.group(2), "")))
        : Optional.empty();
  }

  /**
   * The listed kind of which a name is probably a typo. Short names are too alike for that, so of
   * them only the plural counts.
   */
  public static Optional<String> mistypedAs(String name) {
    if (named(name).isPresent()) {
      return Optional.empty();
    }
    return named(name.replaceFirst("s$", ""))
        .map(Kind::apiName)
        .or(() -> Spelling.nearMiss(name, names(row -> !row.isOther() && row.name().length() > 8)));
  }

  public String apiName() {
    return apiName;
  }

  public KindInfo info() {
    if (info == null) {
      info = named(apiName).orElseThrow().info();
    }
    return info;
  }

  /** The first part of a subject's id. */
  public String prefix() {
    return prefix;
  }

  public Kind withoutGroupInPrefix() {
    return new Kind(apiName, apiName, info());
  }

  /** The text from which {@link #parse} makes this kind again. */
  public String storedName() {
    boolean listed =
        named(apiName).filter(row -> row.info().group().equals(info().group())).isPresent();
    return listed ? prefix : apiName + (info().group().isEmpty() ? "" : "." + info().group());
  }

  @Override
  public int compareTo(Kind other) {
    int order = Integer.compare(rank(), other.rank());
    return order != 0 ? order : prefix.compareTo(other.prefix);
  }

  /** Equal kinds must have the same rank, so it depends on the prefix alone. */
  private int rank() {
    return Table.RANKS.getOrDefault(prefix, Integer.MAX_VALUE);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Kind that && prefix.equals(that.prefix);
  }

  @Override
  public int hashCode() {
    return prefix.hashCode();
  }

  @Override
  public String toString() {
    return storedName();
  }
}
