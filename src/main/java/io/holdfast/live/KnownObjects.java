package io.holdfast.live;

import io.holdfast.stored.WatchLines.LineType;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The latest version of each object of one target. It dates each new version, and writes those that
 * are worth a line. Its memory depends on the number of objects alone.
 */
final class KnownObjects {
  /**
   * A change that arrives within this time is dated by its arrival, which is finer than the
   * server's seconds.
   */
  static final Duration PROMPT = Duration.ofSeconds(2);

  private final WatchLog log;
  private final ClusterClock clock;
  private final Consumer<ObjectVersion> listener;
  private final Map<String, Known> byKey = new HashMap<>();

  /**
   * One object.
   *
   * @param unwritten whether its minor fields have changed since its last line
   * @param late whether its version was dated by the time of its write
   */
  private record Known(ObjectVersion version, boolean unwritten, boolean late) {}

  KnownObjects(WatchLog log, ClusterClock clock, Consumer<ObjectVersion> listener) {
    this.log = log;
    this.clock = clock;
    this.listener = listener;
  }

  int size() {
    return byKey.size();
  }

  /** Takes a listing in place of all that is known. */
  void replace(WatchTarget target, Listing<ObjectVersion> listing, Instant at) {
    missingFrom(listing).forEach(gone -> log.object(LineType.DELETED, at, null, target, gone));
    byKey.clear();
    for (ObjectVersion version : listing.items().values()) {
      byKey.put(version.key(), new Known(version, false, false));
      log.object(LineType.LISTED, at, null, target, version);
      listener.accept(version);
    }
  }

  /** Takes the listing of the next revision, whose differences are changes. */
  void advance(WatchTarget target, Listing<ObjectVersion> listing, Instant lostAt) {
    missingFrom(listing).forEach(gone -> delete(target, gone));
    for (ObjectVersion version : listing.items().values()) {
      Known before = byKey.get(version.key());
      if (before == null || before.version().revision() != version.revision()) {
        put(target, version, lostAt);
      }
    }
  }

  private List<ObjectVersion> missingFrom(Listing<ObjectVersion> listing) {
    return byKey.values().stream()
        .map(Known::version)
        .filter(
            known ->
                !Optional.ofNullable(listing.items().get(known.key()))
                    .map(ObjectVersion::uid)
                    .equals(Optional.of(known.uid())))
        .toList();
  }

  /** Whether an object is still known that was deleted before this listing. */
  boolean hasDeleted(Listing<Long> listing) {
    return byKey.values().stream()
        .map(Known::version)
        .anyMatch(
            known ->
                known.revision() <= listing.revision()
                    && !listing.items().containsKey(known.key()));
  }

  /**
   * {@code lostAt} is when the connection was lost, if the change may have been made while it was.
   */
  void put(WatchTarget target, ObjectVersion version, @Nullable Instant lostAt) {
    Known before = byKey.get(version.key());
    Instant now = clock.now();
    Instant written = timeOfWrite(version, before);
    boolean late = written != null && written.plus(PROMPT).isBefore(now);
    boolean worthALine =
        before == null || !before.version().fingerprint().equals(version.fingerprint());
    if (worthALine) {
      boolean undated = written == null && lostAt != null && lostAt.plus(PROMPT).isBefore(now);
      log.object(
          before == null ? LineType.ADDED : LineType.MODIFIED,
          late && written != null ? written : now,
          undated ? lostAt : null,
          target,
          version);
    }
    byKey.put(version.key(), new Known(version, !worthALine, late));
    listener.accept(version);
  }

  /**
   * Null if the version's time may be that of an earlier write: one that only removes a field sets
   * none.
   */
  private static @Nullable Instant timeOfWrite(ObjectVersion version, @Nullable Known before) {
    Instant written = version.written();
    Instant earlier = before == null ? null : before.version().written();
    if (written == null || before == null || earlier == null) {
      return written;
    }
    return written.isAfter(earlier) || (written.equals(earlier) && before.late()) ? written : null;
  }

  void delete(WatchTarget target, ObjectVersion version) {
    byKey.remove(version.key());
    log.object(LineType.DELETED, clock.now(), null, target, version);
  }

  /** Writes the minor changes that are left, so that the report has each object's last message. */
  void writeRest(WatchTarget target) {
    byKey.values().stream()
        .filter(Known::unwritten)
        .map(Known::version)
        .sorted(Comparator.comparing(ObjectVersion::key))
        .forEach(version -> log.object(LineType.MODIFIED, clock.now(), null, target, version));
  }
}
