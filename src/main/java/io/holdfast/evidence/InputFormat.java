package io.holdfast.evidence;

import java.util.Locale;

/** What a file turned out to be. Reports and saved timelines name each by its {@link #label}. */
public enum InputFormat {
  ALERTS,
  ARCHIVE,
  BUILD_LOG,
  CLUSTER_DATA,
  EVENTS,
  FOLDER,
  HTML,
  INTERVALS,
  JSON,
  LINK,
  METRICS,
  MONITOR_TEXT,
  OBJECTS,
  OPERATOR_LOG,
  ORIGIN_JUNIT,
  PASTE,
  RESOURCE_WATCH,
  TABLE,
  TEST,
  TEXT,
  TIMELINE,
  TIMESTAMP,
  UNKNOWN,
  WATCH,
  YAML;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
