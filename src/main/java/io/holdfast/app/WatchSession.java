package io.holdfast.app;

import io.holdfast.judge.Verdict;
import io.holdfast.live.Recorder;
import io.holdfast.live.UserCommand;
import io.holdfast.live.WatchEnding;
import io.holdfast.report.model.CheckReport;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code holdfast watch}: it starts the recorder and then the command, and decides when
 * to stop.
 */
public final class WatchSession {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration BETWEEN_UPDATES = Duration.ofSeconds(1);

  /** Judging the recording so far may take a tenth of the time, or a third with --fail-fast. */
  private static final int IDLE_FOR_EACH_CHECK = 9;

  private static final int IDLE_WITH_FAIL_FAST = 2;

  /** Whoever sends a signal does not wait long. */
  private static final Duration PATIENCE_AFTER_SIGNAL = Duration.ofSeconds(5);

  private final Plan plan;
  private final Recorder recorder;
  private final Supplier<CheckReport> check;
  private final Display display;
  private final CountDownLatch signal;
  private final NewViolations violations = new NewViolations();
  private Set<String> unreadable = Set.of();

  /** Judges the recording so far. With a large one that takes long, and must not delay the end. */
  private CompletableFuture<Void> checking = CompletableFuture.completedFuture(null);

  private volatile long linesChecked;
  private volatile Duration nextCheck = Duration.ZERO;
  private volatile boolean failed;

  /**
   * What ends the watch.
   *
   * @param command starts the user's command; null if there is none
   * @param patience how long the last look waits for a server that does not answer
   */
  public record Plan(
      @Nullable Supplier<UserCommand> command,
      boolean untilUpgraded,
      @Nullable Duration maxTime,
      boolean failFast,
      Duration patience) {}

  /** What the user sees meanwhile. */
  public interface Display {
    void notice(String line);

    void violation(Verdict verdict, String line);

    /**
     * Is called about once a second. {@code upgrade} is empty if the cluster has no ClusterVersion.
     */
    void progress(String upgrade, Duration elapsed, int violations);
  }

  private enum Stop {
    DONE,
    SIGNAL,
    MAX_TIME,
    FAIL_FAST
  }

  /**
   * Starts nothing yet.
   *
   * @param check judges the recording as far as it is written
   * @param signal is counted down on Ctrl-C or SIGTERM
   */
  public WatchSession(
      Plan plan,
      Recorder recorder,
      Supplier<CheckReport> check,
      Display display,
      CountDownLatch signal) {
    this.plan = plan;
    this.recorder = recorder;
    this.check = check;
    this.display = display;
    this.signal = signal;
  }

  /** Records to the stream until the watch ends, and returns the report. */
  public CheckReport run(OutputStream recording) throws InterruptedException {
    recorder.start(recording);
    requireWritten();
    if (plan.untilUpgraded() && !recorder.upgrade().hasClusterVersion()) {
      throw new BadInputException(
          "--until-upgraded: the cluster has no ClusterVersion, or it may not be read");
    }
    showProblems();
    // A mistake that shows only with the cluster's objects is reported before the command has run.
    checkSoFar();
    // The first check is slow only because Java is still loading its classes.
    nextCheck = Duration.ZERO;
    if (signal.getCount() == 0 || (failed && plan.failFast())) {
      Stop stop = failed && plan.failFast() ? Stop.FAIL_FAST : Stop.SIGNAL;
      recorder.finish(
          PATIENCE_AFTER_SIGNAL,
          () ->
              new WatchEnding(
                  false,
                  stoppedBy(stop)
                      + (plan.command() == null
                          ? " at the start"
                          : ", and the command was not run")));
    } else {
      startAndFollow();
    }
    requireWritten();
    checking.join();
    CheckReport report = check.get();
    violations.in(report).forEach(one -> display.violation(one.verdict(), one.line()));
    return report;
  }

  private void startAndFollow() throws InterruptedException {
    UserCommand command;
    try {
      command = plan.command() == null ? null : plan.command().get();
    } catch (BadInputException e) {
      recorder.finish(
          plan.patience(), () -> new WatchEnding(true, String.join("; ", e.problems())));
      return;
    }
    try (command) {
      follow(command);
    }
  }

  private void requireWritten() {
    IOException failure = recorder.writeFailure();
    if (failure != null) {
      throw new BadInputException("cannot write the recording: " + IoMessages.of(failure));
    }
  }

  private void follow(@Nullable UserCommand command) throws InterruptedException {
    Duration began = recorder.elapsed();
    Duration nextUpdate = began;
    Optional<Stop> stop = Optional.empty();
    while (stop.isEmpty()) {
      if (recorder.elapsed().compareTo(nextUpdate) >= 0) {
        update(recorder.elapsed().minus(began));
        nextUpdate = recorder.elapsed().plus(BETWEEN_UPDATES);
      }
      stop =
          signal.await(POLL.toMillis(), TimeUnit.MILLISECONDS)
              ? Optional.of(Stop.SIGNAL)
              : reasonToStop(command, recorder.elapsed().minus(began));
    }
    Stop reason = stop.get();
    OptionalInt exitCode = command == null ? OptionalInt.of(0) : command.exitCode();
    boolean upgraded = recorder.upgrade().isCompleted();
    if (reason != Stop.DONE && exitCode.isEmpty()) {
      display.notice(stoppedBy(reason) + "; stopping the command");
    }
    if (command != null) {
      command.stop();
    }
    display.progress(
        recorder.upgrade().summary(), recorder.elapsed().minus(began), violations.count());
    recorder.finish(
        reason == Stop.SIGNAL
            ? Collections.min(List.of(PATIENCE_AFTER_SIGNAL, plan.patience()))
            : plan.patience(),
        // Ctrl-C reaches the command too, which may end before holdfast has heard of the signal.
        () ->
            ending(
                signal.getCount() == 0 && exitCode.orElse(0) > 128 ? Stop.SIGNAL : reason,
                command == null ? "" : command.program(),
                exitCode,
                upgraded));
  }

  private Optional<Stop> reasonToStop(@Nullable UserCommand command, Duration elapsed) {
    OptionalInt exitCode = command == null ? OptionalInt.empty() : command.exitCode();
    boolean done =
        plan.untilUpgraded()
            ? recorder.upgrade().isCompleted() && (command == null || exitCode.isPresent())
            : exitCode.isPresent();
    if (done || exitCode.orElse(0) != 0) {
      return Optional.of(Stop.DONE);
    }
    if (failed && plan.failFast()) {
      return Optional.of(Stop.FAIL_FAST);
    }
    return plan.maxTime() != null && elapsed.compareTo(plan.maxTime()) >= 0
        ? Optional.of(Stop.MAX_TIME)
        : Optional.empty();
  }

  /** {@code exitCode} is empty if the command had to be stopped, and 0 if there was none. */
  private WatchEnding ending(Stop stop, String program, OptionalInt exitCode, boolean upgraded) {
    if (stop == Stop.DONE) {
      return exitCode.orElse(0) == 0
          ? WatchEnding.PLANNED
          : new WatchEnding(
              true, "the command " + program + " failed with exit code " + exitCode.getAsInt());
    }
    if (exitCode.isEmpty() || exitCode.getAsInt() != 0) {
      return new WatchEnding(
          stop == Stop.MAX_TIME, "the command " + program + " did not finish: " + stoppedBy(stop));
    }
    if (plan.untilUpgraded() && !upgraded) {
      return new WatchEnding(false, "no upgrade completed: " + stoppedBy(stop));
    }
    return stop == Stop.FAIL_FAST ? new WatchEnding(false, stoppedBy(stop)) : WatchEnding.PLANNED;
  }

  private String stoppedBy(Stop stop) {
    return switch (stop) {
      case MAX_TIME ->
          "--max-time " + Durations.exact(Objects.requireNonNull(plan.maxTime())) + " ran out";
      case FAIL_FAST -> "--fail-fast ended the watch";
      case SIGNAL, DONE -> "a signal ended the watch";
    };
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "holdfast-check");
    thread.setDaemon(true);
    thread.start();
  }

  private @Nullable Void stopChecking(Throwable failure) {
    nextCheck = ChronoUnit.FOREVER.getDuration();
    display.notice("the recording goes on, but is judged only at its end: " + failure.getMessage());
    return null;
  }

  private void update(Duration elapsed) {
    showProblems();
    if (checking.isDone()
        && recorder.lines() != linesChecked
        && recorder.elapsed().compareTo(nextCheck) >= 0) {
      // No failure of this check, not even a lack of memory, is a reason to stop an upgrade
      // halfway.
      checking =
          CompletableFuture.runAsync(this::checkSoFar, WatchSession::inBackground)
              .exceptionally(this::stopChecking);
    }
    display.progress(recorder.upgrade().summary(), elapsed, violations.count());
  }

  private void checkSoFar() {
    Duration began = recorder.elapsed();
    linesChecked = recorder.lines();
    try {
      CheckReport report = check.get();
      violations.in(report).forEach(one -> display.violation(one.verdict(), one.line()));
      failed = NewViolations.surelyFails(report);
    } finally {
      nextCheck =
          recorder
              .elapsed()
              .plus(
                  recorder
                      .elapsed()
                      .minus(began)
                      .multipliedBy(plan.failFast() ? IDLE_WITH_FAIL_FAST : IDLE_FOR_EACH_CHECK));
    }
  }

  private void showProblems() {
    SortedMap<String, String> problems = recorder.problems();
    Map<String, List<String>> byCause = new TreeMap<>();
    problems.forEach(
        (name, cause) -> {
          if (!unreadable.contains(name)) {
            byCause.computeIfAbsent(cause, same -> new ArrayList<>()).add(name);
          }
        });
    byCause.forEach(
        (cause, names) ->
            display.notice(
                "cannot read " + String.join(", ", names) + ", and will try again: " + cause));
    List<String> back = unreadable.stream().filter(name -> !problems.containsKey(name)).toList();
    if (!back.isEmpty()) {
      display.notice("reading " + String.join(", ", back) + " again");
    }
    unreadable = problems.keySet();
  }
}
