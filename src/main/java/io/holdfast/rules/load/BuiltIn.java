package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import org.jspecify.annotations.Nullable;

/**
 * The rule set {@code default} with its exceptions. Most commands need it, so it is loaded once.
 */
public final class BuiltIn {
  private static @Nullable ChosenRules defaults;

  private BuiltIn() {}

  /** Starts to load it in a background thread. {@link #defaults} waits for that thread. */
  public static void loadAhead() {
    Thread thread =
        new Thread("built-in rules") {
          @Override
          public void run() {
            try {
              defaults();
            } catch (RuntimeException | Error e) {
              // The thread that needs the rules gets the same failure, and reports it.
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  public static synchronized ChosenRules defaults() {
    if (defaults == null) {
      defaults = RuleLoader.choose(RuleLoader.Choice.DEFAULT, OpenShiftKnowledge.builtIn());
    }
    return defaults;
  }
}
