package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.holdfast.stored.WatchLines;
import io.holdfast.stored.WatchLines.LineType;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes the lines of a recording, each at once and whole. Any thread may use it. */
final class WatchLog {
  private OutputStream out = OutputStream.nullOutputStream();
  private long lines;
  private boolean ended;
  private @Nullable IOException failure;

  synchronized long lines() {
    return lines;
  }

  /** Why the file is incomplete; null if every line was written. */
  synchronized @Nullable IOException failure() {
    return failure;
  }

  /** The stream must not buffer, and must not close when a thread is interrupted. */
  synchronized void start(
      OutputStream to, Instant at, String server, Duration clockOffset, boolean singleLook) {
    out = to;
    ObjectNode line =
        line(LineType.START, at)
            .put(WatchLines.FORMAT_VERSION, WatchLines.VERSION)
            .put(WatchLines.SERVER, server)
            .put(WatchLines.CLOCK_OFFSET, clockOffset.toMillis());
    write(singleLook ? line.put(WatchLines.SINGLE_LOOK, true) : line);
  }

  /** Writes a line that has only a time. */
  void mark(LineType type, Instant at) {
    write(line(type, at));
  }

  /** {@code gapSince} is null if nothing was missed before the listing. */
  void list(
      Instant at, WatchTarget target, KeptFields fields, @Nullable Instant gapSince, String cause) {
    ObjectNode line =
        line(LineType.LIST, at)
            .put(WatchLines.RESOURCE, target.name())
            .put(WatchLines.KIND, kindOf(target))
            .put(WatchLines.WHOLE_CLUSTER, target.isWholeCluster());
    if (!target.namespace().isEmpty()) {
      line.put(WatchLines.NAMESPACE, target.namespace());
    }
    if (!target.userSelector().isEmpty()) {
      line.put(WatchLines.LABEL_SELECTOR, target.userSelector());
    }
    if (target.contextOnly()) {
      line.put(WatchLines.CONTEXT_ONLY, true);
    }
    if (gapSince != null) {
      line.put(WatchLines.SINCE, gapSince.toString()).put(WatchLines.CAUSE, cause);
    }
    write(line.putPOJO(WatchLines.FIELDS, fields.paths()));
  }

  /**
   * {@code notBefore} is null unless the change was made at an unknown time from then until {@code
   * at}.
   */
  void object(
      LineType type,
      Instant at,
      @Nullable Instant notBefore,
      WatchTarget target,
      ObjectVersion version) {
    ObjectNode line = line(type, at).put(WatchLines.RESOURCE, target.name());
    if (notBefore != null) {
      line.put(WatchLines.SINCE, notBefore.toString());
    }
    if (type == LineType.DELETED) {
      line.putObject(WatchLines.OBJECT)
          .putObject("metadata")
          .put("namespace", version.namespace())
          .put("name", version.name());
    } else {
      line.putRawValue(WatchLines.OBJECT, new RawValue(version.json()));
    }
    write(line);
  }

  void lost(Instant at, WatchTarget target, Instant since, String cause) {
    lost(at, target.name(), kindOf(target), since, cause);
  }

  void lost(Instant at, String resource, String kind, Instant since, String cause) {
    write(
        line(LineType.LOST, at)
            .put(WatchLines.RESOURCE, resource)
            .put(WatchLines.KIND, kind)
            .put(WatchLines.SINCE, since.toString())
            .put(WatchLines.CAUSE, cause));
  }

  void resumed(Instant at, WatchTarget target) {
    write(line(LineType.RESUMED, at).put(WatchLines.RESOURCE, target.name()));
  }

  /** Writes the last line. Whatever a thread writes later is dropped. */
  synchronized void end(Instant at, WatchEnding ending) {
    ObjectNode line = line(LineType.END, at);
    if (!ending.reason().isEmpty()) {
      line.put(ending.failed() ? WatchLines.FAILURE : WatchLines.UNFINISHED, ending.reason());
    }
    write(line);
    ended = true;
  }

  private static String kindOf(WatchTarget target) {
    return target.resource().kindName()
        + (target.resource().group().isEmpty() ? "" : "." + target.resource().group());
  }

  private static ObjectNode line(LineType type, Instant at) {
    return ApiClient.JSON
        .createObjectNode()
        .put(WatchLines.TYPE, type.label())
        .put(WatchLines.AT, at.toString());
  }

  /**
   * After a failure nothing more is written, so that the file has no hole and lacks its last line.
   */
  private synchronized void write(ObjectNode line) {
    if (!ended && failure == null) {
      try {
        out.write((line + "\n").getBytes(UTF_8));
        lines++;
      } catch (IOException e) {
        failure = e;
      }
    }
  }
}
