package io.holdfast.cli;

import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What this process owes to the script that started it, if one did. */
final class Launcher {
  /** The launcher takes this off again. Any code below it is Java's own, and so no verdict. */
  private static final int EXIT_OFFSET = 100;

  private static final long BETWEEN_LOOKS_MILLIS = 1000;

  /** The launcher's process id; null if there is no launcher. */
  private static final @Nullable Long PID = Long.getLong("holdfast.launcher");

  private Launcher() {}

  /** The code with which the process must end, for the user to see this one. */
  static int processCode(int exitCode) {
    return PID == null ? exitCode : EXIT_OFFSET + exitCode;
  }

  /**
   * A launcher passes on every signal but SIGKILL. After that one, this process stops by itself.
   */
  static void stopWhenItEnds() {
    // A shell on Windows numbers processes differently from Java.
    if (PID == null || File.separatorChar != '/') {
      return;
    }
    long pid = PID;
    Thread thread =
        new Thread("launcher") {
          @Override
          public void run() {
            try {
              do {
                Thread.sleep(BETWEEN_LOOKS_MILLIS);
              } while (isAncestor(pid));
              System.exit(processCode(ExitCode.INTERNAL_ERROR));
            } catch (InterruptedException e) {
              interrupt();
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * A killed process that nothing has reaped still counts as alive, but it has lost its children.
   */
  private static boolean isAncestor(long pid) {
    Optional<ProcessHandle> parent = ProcessHandle.current().parent();

    // A Java in a container of its own sees no parent.
    if (parent.isEmpty()) {
      return true;
    }
    while (parent.isPresent() && parent.get().pid() != pid) {
      parent = parent.get().parent();
    }
    return parent.isPresent();
  }
}
