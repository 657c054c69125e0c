package io.holdfast.read.syntax;

import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * A condition in a monitor's message, in the wording of any version of origin.
 *
 * @param spanOnly whether this wording is used only for spans
 * @param annotated whether the condition and status are annotations, and not prose
 */
public record ConditionText(String type, State state, boolean spanOnly, boolean annotated) {
  private static final String STATUS = "(True|False|Unknown)";
  private static final String CONDITION = "condition/(\\S++) status/" + STATUS;
  private static final Pattern PROSE =
      dotAll("changed (\\S++) to " + STATUS + "(?:: (?:(\\S+): )?(.*))?");
  private static final Pattern STATUS_FIRST =
      dotAll(CONDITION + " (?:reason/([^\\n]{0,512}?) )?changed:(?: (.*))?");
  private static final Pattern MESSAGE_AS_REASON = dotAll(CONDITION + " reason/(.*)");
  private static final Pattern REASON_FIRST =
      dotAll(
          "(?:constructed/\\S++ )?condition/(\\S++) (?:constructed/\\S++ )?(?:reason/(.*?)"
              + " )?status/"
              + STATUS
              + "(?: (.*))?");

  /** Parses a whole message. Returns null if it contains no condition. */
  public static @Nullable ConditionText parse(String text, boolean span) {
    Matcher found = STATUS_FIRST.matcher(text);
    if (!span && found.matches()) {
      return change(found);
    }
    if (found.usePattern(MESSAGE_AS_REASON).matches()) {
      return new ConditionText(
          found.group(1), new State(found.group(2), null, found.group(3)), true, false);
    }
    if (found.usePattern(REASON_FIRST).matches()) {
      return annotated(found.group(1), state(found.group(3), found.group(2), found.group(4)));
    }
    return found.usePattern(PROSE).matches() ? change(found) : null;
  }

  private static ConditionText change(Matcher found) {
    State state = state(found.group(2), found.group(3), found.group(4));
    return new ConditionText(found.group(1), state, false, false);
  }

  /** A condition from annotations. ClusterVersion's message repeats them, which is left out. */
  public static ConditionText annotated(String type, State state) {
    String message = Objects.toString(state.message(), "");
    String repeated = "changed to " + type + "=" + state.value();
    if (message.startsWith(repeated)) {
      message = Strings.CS.removeStart(message.substring(repeated.length()), ": ");
      message = Strings.CS.removeStart(message, state.reason() + ": ");
    }
    return new ConditionText(type, new State(state.value(), state.reason(), message), false, true);
  }

  /** ClusterVersion's Failing, as far as its message for Progressing shows it. */
  public static Optional<State> failingShownBy(String message) {
    return Strings.CS.startsWithAny(message, "Error while reconciling", "Unable to apply")
        ? Optional.of(new State(Names.TRUE, null, message))
        : Optional.of(State.of(Names.FALSE))
            .filter(any -> message.startsWith("Cluster version is"));
  }

  /** True, False or Unknown, from any letter case; null for anything else. */
  public static @Nullable String status(String text) {
    return Stream.of(Names.TRUE, Names.FALSE, Names.UNKNOWN)
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElse(null);
  }

  private static State state(String status, @Nullable String reason, @Nullable String message) {
    return new State(status, Objects.toString(reason, ""), Objects.toString(message, ""));
  }

  private static Pattern dotAll(String regex) {
    return Pattern.compile(regex, Pattern.DOTALL);
  }
}
