package io.holdfast.evidence;

import java.util.Set;

/** The keys of a snapshot's details. Saved timelines store them, so rename none. */
public final class DetailKeys {
  /** Of a pool: how many nodes it has, and how many of them are updated, or degraded. */
  public static final String MACHINES = "machineCount";

  public static final String UPDATED_MACHINES = "updatedMachineCount";
  public static final String DEGRADED_MACHINES = "degradedMachineCount";

  /** Of a pool: present if it is paused. */
  public static final String PAUSED = "paused";

  /** Of a node: the machine-config annotations of these names. */
  public static final String STATE = "state";

  public static final String REASON = "reason";
  public static final String CURRENT_CONFIG = "currentConfig";
  public static final String DESIRED_CONFIG = "desiredConfig";
  public static final String TOPOLOGY = "controlPlaneTopology";

  /** Of a node: present if it is unschedulable. */
  public static final String CORDONED = "unschedulable";

  /** Of a node: its roles, with commas between them. */
  public static final String ROLES = "roles";

  /** Of a node or a CSV: present if it comes from a List, and not from a request by name. */
  public static final String LISTED = "listed";

  /** Of an operator: begins the key of each text in {@code status.extension}. */
  public static final String EXTENSION = "extension.";

  /** Of a CSV: its Deployments' names, with commas between them. */
  public static final String DEPLOYMENTS = "deployments";

  /** Of a CSV that is being deleted: its deletionTimestamp. */
  public static final String TERMINATING = "deletionTimestamp";

  /** Of a CSV that is a copy: the namespace of the original. */
  public static final String COPIED_FROM = "copiedFrom";

  /** Of a CSV that Insights lists by its package: the version, with which its real name ends. */
  public static final String PACKAGE_VERSION = "packageVersion";

  /** Of an OLM v1 revision: its progress deadline in minutes. */
  public static final String DEADLINE = "progressDeadlineMinutes";

  /** Of a CSV: the requirements that are not met, in words. */
  public static final String MISSING = "missing";

  /** Of any snapshot: present if its group, namespace, labels or annotations are OpenShift's. */
  public static final String OPENSHIFT = "openshift";

  /**
   * Of any snapshot: present if it was read from an OpenShift dump because a rule names its kind.
   */
  public static final String GATHERED = "gathered";

  /** Of any snapshot: present if it shows only some conditions. The others are unknown. */
  public static final String PARTIAL = "partial";

  /** Of a partial snapshot that can fail and cannot pass: why, in words. */
  public static final String FRAGMENT = "fragment";

  /**
   * Of a last snapshot: present if it may be much older than the capture. It ends a watch, which
   * may have died, or it shows the version from before a finished upgrade.
   */
  public static final String MAY_BE_OLD = "mayBeOld";

  /** The details that a subject keeps if it has no snapshot at the capture. */
  public static final Set<String> LASTING = Set.of(GATHERED);

  private DetailKeys() {}
}
