package io.holdfast.live;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.Durations;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one target on a thread of its own: it lists, and then watches from the listing's
 * resourceVersion. After any failure it catches up from the last one that it saw. What it cannot
 * catch up on, it records as a gap.
 */
final class ResourceWatcher implements Runnable {
  /**
   * The server ends each watch after this time with a bookmark, which shows that the connection was
   * alive.
   */
  private static final Duration WATCH = Duration.ofSeconds(30);

  private static final Duration SHORT_WATCH = Duration.ofSeconds(1);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  /**
   * After this many short watches that bring nothing, the server is taken to have lost the changes.
   */
  private static final int MOST_EMPTY_WATCHES = 5;

  /**
   * The limits on reading the changes from etcd's history, which takes one listing for each
   * revision.
   */
  private static final int MOST_REVISIONS = 500;

  private static final int MOST_OBJECTS = 50_000;
  private static final String FORGOTTEN = "the server no longer had the changes";

  private final Shared shared;
  private final KeptFields fields;
  private final KnownObjects objects;
  private final CountDownLatch firstAttempt = new CountDownLatch(1);

  /** Whether the cluster began to serve the resource only after the start. */
  private final boolean appeared;

  private volatile WatchTarget target;

  /** Up to when every change is surely on record. */
  private volatile Instant completeUntil;

  /** When something last came from the server, as the clock's elapsed time. */
  private volatile Duration lastProgress;

  private volatile @Nullable IOException failure;
  private volatile boolean finishing;
  private volatile boolean finished;
  private volatile boolean abandoned;

  private boolean hasWatched;

  /** Null until the first listing. */
  private @Nullable String resourceVersion;

  /** When the present failure began; null if the watch is up to date. */
  private @Nullable Instant lostAt;

  /** What all watchers of a recording use. {@code notices} gets a line for the user. */
  record Shared(ApiClient client, ClusterClock clock, WatchLog log, Consumer<String> notices) {}

  /**
   * {@code since} is the start, or else the last time at which the cluster did not serve the
   * resource.
   */
  ResourceWatcher(
      Shared shared,
      WatchTarget target,
      KeptFields fields,
      Instant since,
      boolean appeared,
      Consumer<ObjectVersion> listener) {
    this.shared = shared;
    this.target = target;
    this.fields = fields;
    this.completeUntil = since;
    this.appeared = appeared;
    this.objects = new KnownObjects(shared.log(), shared.clock(), listener);
    this.lastProgress = shared.clock().elapsed();
  }

  WatchTarget target() {
    return target;
  }

  /** An upgrade may replace the version in which a resource is served. */
  void retarget(WatchTarget other) {
    target = other;
  }

  /** Waits for the first listing, and returns why it failed, or null. */
  @Nullable IOException awaitFirstListing() throws InterruptedException {
    firstAttempt.await();
    return failure;
  }

  Duration lastProgress() {
    return lastProgress;
  }

  /** Asks for a last look. The thread must be interrupted after this. */
  void beginLastLook() {
    lastProgress = shared.clock().elapsed();
    finishing = true;
  }

  /** Stops trying, and records the rest as unknown unless the last look has succeeded. */
  void abandon() {
    stop();
    if (!finished) {
      IOException cause = failure;
      shared
          .log()
          .lost(
              shared.clock().now(),
              target,
              completeUntil,
              cause == null ? "the last look did not end in time" : describe(cause));
    }
  }

  void stop() {
    abandoned = true;
  }

  /** Lists once, and watches nothing. */
  void lookOnce() {
    try {
      list(null, "");
    } catch (IOException e) {
      lose(e);
    } finally {
      firstAttempt.countDown();
    }
  }

  @Override
  public void run() {
    Duration pause = FIRST_PAUSE;
    try {
      while (!finished && !abandoned) {
        try {
          step();
          pause = FIRST_PAUSE;
        } catch (InterruptedIOException e) {
          // The last look was asked for, and is the next step.
        } catch (IOException e) {
          boolean failedBefore = failure != null;
          lose(e);
          firstAttempt.countDown();
          if (finishing && isSettledBy(e, failedBefore)) {
            return;
          }
          sleep(pause);
          pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
      }
    } catch (RuntimeException e) {
      lose(new IOException("internal error: " + e));
    } finally {
      firstAttempt.countDown();
    }
  }

  /** Whether a failure of the last look is its final answer. */
  private boolean isSettledBy(IOException refusal, boolean failedBefore) {
    if (ApiFailure.hasCode(refusal, ApiFailure.NOT_FOUND)
        && resourceVersion != null
        && objects.size() == 0) {
      // The kind was removed, after each of its objects had been seen to be deleted.
      shared.log().resumed(shared.clock().now(), target);
      finished = true;
    }
    // A server that has just started may refuse what it later allows. That is not so for a kind
    // that it never allowed.
    return finished
        || (!hasWatched && failedBefore && ApiFailure.hasCode(refusal, ApiFailure.FORBIDDEN));
  }

  private void step() throws IOException {
    boolean last = finishing;
    if (resourceVersion == null) {
      begin();
      firstAttempt.countDown();
    } else if (last || lostAt != null) {
      catchUp();
      if (last) {
        objects.writeRest(target);
        finished = true;
      }
    } else {
      Duration began = shared.clock().elapsed();
      watch(WATCH, 0);
      // A server that is shutting down ends every watch at once.
      if (shared.clock().elapsed().minus(began).compareTo(SHORT_WATCH) < 0) {
        sleep(FIRST_PAUSE);
      }
    }
  }

  private void begin() throws IOException {
    IOException before = failure;
    if (appeared) {
      beginLate();
    } else {
      list(before == null ? null : completeUntil, before == null ? "" : describe(before));
    }
    recovered();
  }

  /**
   * The first objects of a new kind may have changed before the kind was noticed, so it begins
   * before them.
   */
  private void beginLate() throws IOException {
    Listing<ObjectVersion> now = Listing.now(shared.client(), target, fields);
    Listing<ObjectVersion> earlier = now;
    try {
      while (!earlier.items().isEmpty() && isAffordable(earlier.revision(), now)) {
        long oldest =
            earlier.items().values().stream()
                .mapToLong(ObjectVersion::revision)
                .min()
                .orElseThrow();
        earlier = Listing.at(oldest - 1, shared.client(), target, fields);
      }
    } catch (ApiFailure e) {
      // The objects that are left make it a gap.
    }
    if (!earlier.items().isEmpty() || completeUntil.plus(WATCH).isBefore(shared.clock().now())) {
      take(now, completeUntil, "the kind was noticed only after it had come into use");
    } else {
      lostAt = completeUntil;
      take(earlier, null, "");
      replayOrList();
    }
  }

  private void list(@Nullable Instant gapSince, String cause) throws IOException {
    take(Listing.now(shared.client(), target, fields), gapSince, cause);
  }

  private void take(Listing<ObjectVersion> listing, @Nullable Instant gapSince, String cause) {
    Instant at = shared.clock().now();
    shared.log().list(at, target, fields, gapSince, cause);
    objects.replace(target, listing, at);
    if (gapSince != null) {
      shared
          .notices()
          .accept(
              "gap: no record of "
                  + target.name()
                  + " for "
                  + Durations.format(Duration.between(gapSince, at))
                  + ": "
                  + cause);
    }
    reach(listing.resourceVersion());
    completeUntil = at;
  }

  /**
   * Returns once every change that the cluster has had until now is on record, or is known to be
   * lost.
   */
  private void catchUp() throws IOException {
    Instant began = shared.clock().now();
    Listing<Long> goal = Listing.revisions(shared.client(), target);
    long newest = goal.items().values().stream().mapToLong(Long::longValue).max().orElse(0);
    int empty = 0;
    try {
      // A revision from the future would be watched without end, and without an error.
      boolean restored = goal.revision() < revision();
      boolean done = false;
      while (!done && !restored && empty < MOST_EMPTY_WATCHES) {
        empty = watch(SHORT_WATCH, goal.revision()) > 0 ? 0 : empty + 1;
        done = revision() >= newest && !objects.hasDeleted(goal);
      }
      if (restored) {
        list(completeUntil, "the cluster was set back to an earlier state");
      } else if (!done) {
        replayOrList();
      }
    } catch (ApiFailure e) {
      if (!ApiFailure.hasCode(e, ApiFailure.GONE)) {
        throw e;
      }
      replayOrList();
    }
    completeUntil = Collections.max(List.of(completeUntil, began));
    recovered();
  }

  /**
   * A server that has restarted cannot resume a watch, but can still list each revision that etcd
   * has kept.
   */
  private void replayOrList() throws IOException {
    Listing<ObjectVersion> now = Listing.now(shared.client(), target, fields);
    if (!isAffordable(revision(), now)) {
      take(now, completeUntil, FORGOTTEN);
      return;
    }
    try {
      for (long next = revision() + 1; next <= now.revision(); next++) {
        Listing<ObjectVersion> listing = Listing.at(next, shared.client(), target, fields);
        objects.advance(target, listing, Objects.requireNonNullElse(lostAt, completeUntil));
        reach(listing.resourceVersion());
      }
    } catch (ApiFailure e) {
      if (!ApiFailure.hasCode(e, ApiFailure.GONE)) {
        throw e;
      }
      take(now, completeUntil, FORGOTTEN);
    }
  }

  private static boolean isAffordable(long from, Listing<ObjectVersion> now) {
    long revisions = now.revision() - from;
    return from > 0
        && revisions >= 0
        && revisions <= MOST_REVISIONS
        && revisions * now.items().size() <= MOST_OBJECTS;
  }

  /**
   * Reads one watch to its end, and returns how many changes it had.
   *
   * @param backlog the changes up to this revision were made before the request
   */
  private int watch(Duration length, long backlog) throws IOException {
    String path =
        target.path(
            "watch",
            "true",
            "allowWatchBookmarks",
            "true",
            "resourceVersion",
            Objects.requireNonNull(resourceVersion),
            "timeoutSeconds",
            String.valueOf(length.toSeconds()));
    int changes = 0;
    try (ApiClient.Answer answer = shared.client().open(path, ApiClient.ACCEPT_JSON, length);
        JsonParser parser = ApiClient.JSON.createParser(answer.body())) {
      hasWatched = true;
      while (!abandoned && parser.nextToken() != null) {
        JsonNode event = parser.readValueAsTree();
        JsonNode object = event.path("object");
        boolean late = ObjectVersion.revision(ObjectVersion.resourceVersionOf(object)) <= backlog;
        String type = event.path("type").asText();
        switch (type) {
          case "ADDED", "MODIFIED" ->
              objects.put(target, ObjectVersion.of(object, fields), late ? lostAt : null);
          case "DELETED" -> objects.delete(target, ObjectVersion.of(object, fields));
          case "BOOKMARK" -> {}
          default -> throw new ApiFailure(object.path("code").asInt(), object);
        }
        changes += type.equals("BOOKMARK") ? 0 : 1;
        // A server that lags behind the one before it sends bookmarks of revisions that are already
        // known.
        if (ObjectVersion.revision(ObjectVersion.resourceVersionOf(object)) >= revision()) {
          reach(ObjectVersion.resourceVersionOf(object));
        }
        if (backlog == 0) {
          completeUntil = shared.clock().now();
        }
      }
    }
    return changes;
  }

  private long revision() {
    return ObjectVersion.revision(Objects.toString(resourceVersion, ""));
  }

  private void reach(String version) {
    resourceVersion = version;
    lastProgress = shared.clock().elapsed();
  }

  private void lose(IOException cause) {
    IOException before = failure;
    failure = cause;
    if (lostAt == null) {
      lostAt =
          cause instanceof ResponseBody.SilenceException
                  || ApiFailure.hasCode(cause, ApiFailure.GONE)
              ? completeUntil
              : shared.clock().now();
    }
    if (before == null || !describe(before).equals(describe(cause))) {
      shared.log().lost(shared.clock().now(), target, completeUntil, describe(cause));
    }
  }

  /** Why the target cannot be read at present, if it cannot. */
  Optional<String> problem() {
    return Optional.ofNullable(failure).map(ResourceWatcher::describe);
  }

  private void recovered() {
    if (failure != null) {
      shared.log().resumed(shared.clock().now(), target);
    }
    failure = null;
    lostAt = null;
  }

  static String describe(IOException failure) {
    return failure instanceof JsonProcessingException
        ? "the server's answer was cut short, or is no JSON"
        : IoMessages.of(failure);
  }

  private static void sleep(Duration length) {
    try {
      Thread.sleep(length.toMillis());
    } catch (InterruptedException e) {
      // The last look was asked for, and need not wait.
    }
  }
}
