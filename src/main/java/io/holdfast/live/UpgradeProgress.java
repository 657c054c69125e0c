package io.holdfast.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.timeline.Names;
import org.jspecify.annotations.Nullable;

/** What ClusterVersion says of the upgrade, as it is watched. Any thread may use it. */
public final class UpgradeProgress {
  /**
   * Names the update that was complete at the start, and is empty if one was running. Null before
   * the first version.
   */
  private @Nullable String restingAt;

  private boolean completed;
  private String summary = "";

  synchronized void see(ObjectVersion clusterVersion) {
    JsonNode status = ApiClient.parseOrMissing(clusterVersion.json()).path("status");
    JsonNode newest = status.path("history").path(0);
    boolean resting = newest.path("state").asText().equals("Completed");
    String update = newest.path("version").asText() + " " + newest.path("startedTime").asText();
    if (restingAt == null) {
      restingAt = resting ? update : "";
    }
    completed = resting && !update.equals(restingAt);
    String version = newest.path("version").asText();
    if (completed) {
      summary = "the upgrade to " + version + " is complete";
    } else if (resting) {
      summary = "the cluster is at " + version + ", and is not upgrading";
    } else if (!version.isEmpty()) {
      String message =
          status
              .path("conditions")
              .valueStream()
              .filter(one -> one.path("type").asText().equals(Names.PROGRESSING))
              .map(one -> one.path("message").asText())
              .findFirst()
              .orElse("");
      summary = "upgrading to " + version + (message.isEmpty() ? "" : ": " + message);
    }
  }

  public synchronized boolean hasClusterVersion() {
    return restingAt != null;
  }

  /** Whether an upgrade has completed since the start. */
  public synchronized boolean isCompleted() {
    return completed;
  }

  /** One line for the user; empty if nothing is known. */
  public synchronized String summary() {
    return summary;
  }
}
