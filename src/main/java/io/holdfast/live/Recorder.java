package io.holdfast.live;

import io.holdfast.stored.WatchLines.LineType;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records one cluster: it connects, lists, watches in the background, and takes a last look. */
public final class Recorder implements AutoCloseable {
  private static final Duration TICK = Duration.ofSeconds(1);

  /**
   * Every so many ticks, an idle recorder writes a line, so that a killed one's file shows how long
   * it ran.
   */
  private static final int TICKS_BETWEEN_ALIVE = 5;

  private static final int TICKS_BETWEEN_COSTLY_DISCOVERIES = 15;
  private static final int BAD_REQUEST = 400;

  private final WatchRequest request;
  private final ClusterClock clock;
  private final ApiClient client;
  private final Discovery discovery;
  private final Consumer<String> notices;
  private final UpgradeProgress upgrade = new UpgradeProgress();
  private final Map<String, Running> running = new ConcurrentSkipListMap<>();
  private final Thread housekeeper = daemon("holdfast-discovery", this::keepHouse);
  private volatile WatchPlan plan;

  /** When the cluster last said which resources it has. */
  private volatile Instant discovered;

  private volatile boolean ending;
  private final WatchLog log = new WatchLog();
  private Instant started;

  private record Running(ResourceWatcher watcher, Thread thread) {}

  /**
   * Connects, and finds what to read. Throws {@link BadInputException} if the cluster cannot be
   * reached.
   *
   * @param notices gets lines for the user, from any thread
   */
  public Recorder(ClusterAccess access, WatchRequest request, Consumer<String> notices) {
    this.request = request;
    this.notices = notices;
    this.clock = new ClusterClock(access);
    this.client = new ApiClient(access, clock);
    this.discovery = new Discovery(client);
    try {
      List<ApiResource> served = discovery.resources();
      WatchPlan.requireNoSecrets(request, served);
      plan = new WatchPlan(request, served);
    } catch (IOException | BadInputException e) {
      client.close();
      throw e instanceof IOException io ? cannotUse(io) : (BadInputException) e;
    }
    clock.settle();
    started = clock.now();
    discovered = started;
  }

  private BadInputException cannotUse(IOException failure) {
    return new BadInputException(
        "cannot read the cluster at " + client.server() + ": " + ResourceWatcher.describe(failure));
  }

  /** Writes a recording of the cluster's present state. */
  public void lookOnce(OutputStream out) throws InterruptedException {
    if (!plan.missing().isEmpty()) {
      throw new BadInputException(
          plan.missing().stream()
              .map(word -> "--kind: the cluster has no resource '" + word + "'" + plan.hint(word))
              .toList());
    }
    listAll(out, true);
    log.end(clock.now(), WatchEnding.PLANNED);
  }

  /** Returns when all has been listed, so that no later change can be missed. */
  public void start(OutputStream out) throws InterruptedException {
    for (WatchTarget target : plan.targets()) {
      if (!request.kinds().isEmpty() && !target.resource().verbs().contains("watch")) {
        throw new BadInputException("--kind: " + target.resource().name() + " cannot be watched");
      }
    }
    listAll(out, false);
    log.mark(LineType.READY, clock.now());
    List<String> names =
        running.values().stream()
            .filter(one -> one.watcher().problem().isEmpty())
            .map(one -> one.watcher().target().name())
            .toList();
    notices.accept(
        "watching "
            + client.server()
            + ": "
            + (names.isEmpty() ? "nothing yet" : String.join(", ", names)));
    plan.missing()
        .forEach(
            word ->
                notices.accept(
                    "the cluster has no resource '"
                        + word
                        + "' yet, and it is watched when it appears"
                        + plan.hint(word)));
    if (clock.offset().abs().compareTo(KnownObjects.PROMPT) > 0) {
      notices.accept(
          "the cluster's clock is "
              + Durations.format(clock.offset().abs())
              + (clock.offset().isNegative() ? " behind" : " ahead of")
              + " this machine's; all times are the cluster's");
    }
    housekeeper.start();
  }

  private void listAll(OutputStream out, boolean singleLook) throws InterruptedException {

    started = clock.now();
    if (plan.leavesOutWorkloads()) {
      notices.accept(
          "the rules are for none of the workloads in that namespace; to judge those, add --kind or"
              + " --rules kubernetes");
    }
    log.start(out, started, client.server(), clock.offset(), singleLook);
    for (WatchTarget target : plan.targets()) {
      ResourceWatcher watcher = newWatcher(target, started, false);
      run(watcher, singleLook ? watcher::lookOnce : watcher);
    }
    for (Running one : running.values()) {
      IOException failure = one.watcher().awaitFirstListing();
      // Any other refusal is about one kind, and the others can still be judged.
      if (failure != null
          && (!(failure instanceof ApiFailure)
              || ApiFailure.hasCode(failure, ApiFailure.UNAUTHORIZED)
              || ApiFailure.hasCode(failure, BAD_REQUEST))) {
        throw cannotUse(failure);
      }
    }
  }

  private ResourceWatcher newWatcher(WatchTarget target, Instant since, boolean appeared) {
    Consumer<ObjectVersion> listener =
        target.resource().kind().equals(Kind.CLUSTER_VERSION) ? upgrade::see : version -> {};
    return new ResourceWatcher(
        new ResourceWatcher.Shared(client, clock, log, notices),
        target,
        new KeptFields(target.resource(), request.rules()),
        since,
        appeared,
        listener);
  }

  private void run(ResourceWatcher watcher, Runnable work) {
    Thread thread = daemon("holdfast-" + watcher.target().name(), work);
    running.put(watcher.target().name(), new Running(watcher, thread));
    thread.start();
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  public UpgradeProgress upgrade() {
    return upgrade;
  }

  /** The time on the cluster's clock. */
  public Instant now() {
    return clock.now();
  }

  /** The time since it connected. */
  public Duration elapsed() {
    return clock.elapsed();
  }

  /** How many lines the recording has. */
  public long lines() {
    return log.lines();
  }

  /** Why the recording is incomplete; null if every line was written. */
  public @Nullable IOException writeFailure() {
    return log.failure();
  }

  /** The targets that cannot be read at present, each with the cause. */
  public SortedMap<String, String> problems() {
    SortedMap<String, String> problems = new TreeMap<>();
    running.forEach(
        (name, one) -> one.watcher().problem().ifPresent(cause -> problems.put(name, cause)));
    return problems;
  }

  private void keepHouse() {
    long lines = log.lines();
    for (long tick = 1; !ending; tick++) {
      try {
        Thread.sleep(TICK.toMillis());
      } catch (InterruptedException e) {
        break;
      }
      if (tick % TICKS_BETWEEN_ALIVE == 0) {
        if (log.lines() == lines) {
          log.mark(LineType.ALIVE, clock.now());
        }
        lines = log.lines();
      }
      if (discovery.isCheap() || tick % TICKS_BETWEEN_COSTLY_DISCOVERIES == 0) {
        discover();
      }
    }
    // The command's last act may have been to add a kind.
    Thread.interrupted();
    discover();
  }

  /** Begins to watch the kinds that have appeared, and follows those whose version has changed. */
  private void discover() {
    Instant asked = clock.now();
    try {
      plan = new WatchPlan(request, discovery.resources());
    } catch (IOException e) {
      // The watchers fail too, and record it.
      return;
    }
    for (WatchTarget target : plan.targets()) {
      Running known = running.get(target.name());
      if (known == null) {
        notices.accept("now also watching " + target.name());
        ResourceWatcher watcher = newWatcher(target, discovered, true);
        run(watcher, watcher);
      } else if (!known
          .watcher()
          .target()
          .resource()
          .version()
          .equals(target.resource().version())) {
        known.watcher().retarget(target);
      }
    }
    discovered = asked;
  }

  /**
   * Makes sure that every change up to now is on record, and writes the last line.
   *
   * @param patience for how long a resource may make no progress before the rest is recorded as
   *     unknown
   * @param how is asked after the last look
   */
  public void finish(Duration patience, Supplier<WatchEnding> how) throws InterruptedException {
    clock.stop();
    ending = true;
    housekeeper.interrupt();
    Set<Running> asked = new HashSet<>(running.values());
    asked.forEach(Recorder::beginLastLook);
    housekeeper.join(patience.toMillis());
    running.values().stream().filter(asked::add).forEach(Recorder::beginLastLook);
    for (Running one : asked) {
      while (one.thread().isAlive()
          && clock.elapsed().minus(one.watcher().lastProgress()).compareTo(patience) < 0) {
        one.thread().join(50);
      }
    }
    // No watcher can write between the record of its loss and the last line.
    synchronized (log) {
      running.values().forEach(one -> one.watcher().abandon());
      for (String word : plan.missing()) {
        if (running.values().stream()
            .noneMatch(one -> one.watcher().target().resource().isCalled(word))) {
          log.lost(
              clock.now(), word, "", started, "the cluster has no such resource" + plan.hint(word));
        }
      }
      log.end(clock.now(), how.get());
    }
  }

  private static void beginLastLook(Running one) {
    one.watcher().beginLastLook();
    one.thread().interrupt();
  }

  @Override
  public void close() {
    ending = true;
    housekeeper.interrupt();
    running
        .values()
        .forEach(
            one -> {
              one.watcher().stop();
              one.thread().interrupt();
            });
    client.close();
  }
}
