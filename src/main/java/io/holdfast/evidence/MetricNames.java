package io.holdfast.evidence;

import java.util.List;

/** The metrics of the CVO and of the machine-config operator that are read. */
public final class MetricNames {
  public static final String CONDITIONS = "cluster_operator_conditions";
  public static final String UP = "cluster_operator_up";
  public static final String TRANSITIONS = "cluster_operator_condition_transitions";
  public static final String CLUSTER_VERSION = "cluster_version";
  public static final String MACHINES = "mco_machine_count";
  public static final String UPDATED_MACHINES = "mco_updated_machine_count";
  public static final String DEGRADED_MACHINES = "mco_degraded_machine_count";
  public static final String UNAVAILABLE_MACHINES = "mco_unavailable_machine_count";

  public static final List<String> ALL =
      List.of(
          CONDITIONS,
          UP,
          TRANSITIONS,
          CLUSTER_VERSION,
          MACHINES,
          UPDATED_MACHINES,
          DEGRADED_MACHINES,
          UNAVAILABLE_MACHINES);

  private MetricNames() {}

  /** The labels without which a series of the metric is about nothing. */
  public static List<String> requiredLabels(String metric) {
    return switch (metric) {
      case CONDITIONS, TRANSITIONS -> List.of("name", "condition");
      case UP -> List.of("name");
      case CLUSTER_VERSION -> List.of("type");
      default -> ALL.contains(metric) ? List.of("pool") : List.of();
    };
  }

  /** Whether two samples are of successive scrapes, which are never exactly one step apart. */
  public static boolean areSuccessive(long gap, long step) {
    return gap <= step + step / 2;
  }
}
