package io.holdfast.app;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/**
 * Lets a command finish its work after Ctrl-C or SIGTERM, and end with its own exit code. Java
 * tells of a signal only by running shutdown hooks, so the hook holds the process until the code is
 * known.
 */
public final class StopSignal {
  private final CountDownLatch received = new CountDownLatch(1);
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final Thread hook =
      new Thread(
          () -> {
            received.countDown();
            Runtime.getRuntime().halt(exitCode.join());
          },
          "holdfast-signal");

  public StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public CountDownLatch received() {
    return received;
  }

  /** Must be called when all is written. After a signal, the process then ends with this code. */
  public void finish(int code) {
    exitCode.complete(code);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The hook is running.
    }
  }
}
