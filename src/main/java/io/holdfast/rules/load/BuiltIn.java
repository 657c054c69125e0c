package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.RuleSet;
import org.jspecify.annotations.Nullable;

/** What the jar carries and nearly every command needs. Each part is loaded once. */
public final class BuiltIn {
  private static final Object RULES_LOCK = new Object();

  private static @Nullable RuleSet defaults;

  private BuiltIn() {}

  /** Begins to load them on another core. Whoever asks for one first waits for it. */
  public static void loadAhead() {
    Thread thread =
        new Thread("built-in rules") {
          @Override
          public void run() {
            try {
              defaults();
            } catch (RuntimeException | Error e) {
              // The thread that needs them meets the same failure, and reports it.
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  /** The set {@code default}, with its exceptions. */
  public static RuleSet defaults() {
    synchronized (RULES_LOCK) {
      if (defaults == null) {
        defaults = RuleLoader.load(RuleLoader.Choice.DEFAULT, OpenShiftKnowledge.builtIn());
      }
      return defaults;
    }
  }
}
