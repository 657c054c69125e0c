package io.holdfast.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names of signals, values and windows that code refers to. See {@link SignalDefinition}. */
public final class Names {
  public static final String AVAILABLE = "Available";
  public static final String DEGRADED = "Degraded";
  public static final String PROGRESSING = "Progressing";
  public static final String FAILING = "Failing";

  public static final String VERSION = "version";
  public static final String PHASE = "phase";
  public static final String CVO = "cvo";
  public static final String UPDATED = "updated";
  public static final String OVERDUE = "overdue";
  public static final String IDLE = "idle";
  public static final String FINISHES = "finishes";
  public static final String UPDATE = "update";

  public static final String LIFECYCLE = "lifecycle";
  public static final String FAILS_EVERY = "failsEvery";

  public static final String HEALTH = "health";
  public static final String DOWN = "down";
  public static final String UNREADY_TOO_LONG = "unreadyTooLong";
  public static final String SUPERSEDED = "superseded";
  public static final String STALE = "stale";
  public static final String TERMINATING = "terminating";
  public static final String FAULT = "fault";
  public static final String STATE = "state";
  public static final String READY = "Ready";
  public static final String NOT_READY = "NotReady";

  /** Ends the type of each of a node's conditions that is a shortage, such as DiskPressure. */
  public static final String PRESSURE = "Pressure";

  public static final String MEMBERSHIP = "membership";
  public static final String OUT_OF_ORDER = "outOfOrder";

  public static final String FIRING = "firing";
  public static final String ALERT_ACTIVE = "alerting";
  public static final String SEVERITY = "severity";
  public static final String REPEATS = "repeats";
  public static final String REVISION = "revision";
  public static final String MISSING = "missing";
  public static final String EXITS = "exits";
  public static final String TERMINATIONS = "terminations";

  /** No signal of a rule: the time around an alert's samples, in which it may have fired too. */
  public static final String MAY_FIRE = "mayFire";

  /** The label that has an alert's name. */
  public static final String ALERT_NAME = "alertname";

  public static final String JOINING = "Joining";
  public static final String MEMBER = "Member";
  public static final String LEAVING = "Leaving";

  public static final String HEALTHY = "Healthy";
  public static final String UNHEALTHY = "Unhealthy";
  public static final String SUSPENDED = "Suspended";
  public static final String ACTIVE = "Active";
  public static final String FAILED = "Failed";
  public static final String SUCCEEDED = "Succeeded";
  public static final String TRUE = "True";
  public static final String FALSE = "False";
  public static final String UNKNOWN = "Unknown";

  /** Stands for every condition type that no record names. */
  public static final String ANY_OTHER_CONDITION = "*";

  public static final String ABSENT = "Absent";
  public static final String NONE = "None";

  public static final String UPGRADE = "upgrade";
  public static final String MONITORED = "monitored";
  public static final String CAPTURE = "capture";
  public static final String NEW = "new";
  public static final String NODE_UPDATE = "node-update";
  public static final String POD_DISRUPTION = "pod-disruption";
  public static final String STREAMED = "streamed";

  public static final String SUITE_UPGRADE = "suite-upgrade";

  /** The prefix of the signals that are computed from the records of CI's monitor alone. */
  public static final String MONITOR = "monitor:";

  public static final String MONITOR_ANY = MONITOR + "any";
  public static final String MONITOR_WAIT = MONITOR + "wait";
  public static final String MONITOR_SLOW = MONITOR + "slow";
  public static final String MONITOR_FAILED = MONITOR + "failed";

  /** The phases of a CSV. Readers use this copy, so that they need not wait for signals.yaml. */
  public static final List<String> PHASES =
      List.of(
          "Pending",
          "InstallReady",
          "Installing",
          SUCCEEDED,
          FAILED,
          "Replacing",
          "Deleting",
          UNKNOWN);

  /** The signals that follow from an object's health. */
  public static final List<String> HEALTH_SIGNALS = List.of(HEALTH, DOWN, UNREADY_TOO_LONG);

  private Names() {}

  /** A condition type starts with a capital or contains a domain; other signals do neither. */
  public static boolean isCondition(String signal) {
    return !isDerived(signal) && !signal.chars().allMatch(c -> c >= 'a' && c <= 'z');
  }

  /** Whether a name has the shape of a signal that is a field, such as {@code readyReplicas}. */
  public static boolean isField(String signal) {
    return !signal.isEmpty()
        && Character.isLowerCase(signal.charAt(0))
        && signal.chars().allMatch(Character::isLetterOrDigit);
  }

  /** Whether a signal is computed from others. */
  public static boolean isDerived(String signal) {
    return SignalDefinition.of(signal).derived() || signal.startsWith(MONITOR);
  }

  /** The other of True and False; null for any other value. */
  public static @Nullable String opposite(String status) {
    return switch (status) {
      case TRUE -> FALSE;
      case FALSE -> TRUE;
      default -> null;
    };
  }
}
