package io.holdfast.read.events;

import io.holdfast.read.syntax.GoString;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an operator says of itself, in an event or in the line that it logs with one. */
public record StatusText(Subject subject, List<Clause> clauses) {
  public static final String STATUS_CHANGED = "OperatorStatusChanged";
  public static final String VERSION_CHANGED = "OperatorVersionChanged";

  private static final String COMBINED = "(?:\\(combined from similar events\\): )?";
  private static final String NAME = "([a-z0-9][a-z0-9.-]*+)";
  private static final String STATUS = "(True|False|Unknown)";
  private static final Pattern OPENING =
      Pattern.compile(COMBINED + "Status for (?:clusteroperator/|operator )" + NAME + " changed: ");
  private static final Pattern TRANSITION =
      Pattern.compile("([\\w./-]++) (?:changed from " + STATUS + "|set) to " + STATUS + " \\(");
  private static final Pattern REWORDING = Pattern.compile("([\\w./-]++) message changed from ");
  private static final Pattern REMOVAL = Pattern.compile("([\\w./-]++) was removed");
  private static final Pattern VERSIONS =
      Pattern.compile("status\\.versions changed from \\[([^\\]]*+)\\] to \\[([^\\]]*+)\\]");
  private static final Pattern OWN_VERSION = Pattern.compile("\\{\"?operator\"? \"?([^\"}]*+)");
  private static final Pattern ONE_VERSION =
      Pattern.compile(
          COMBINED
              + "clusteroperator/"
              + NAME
              + " version \"operator\" changed from \"([^\"]*+)\" to \"([^\"]*+)\"");
  private static final Pattern BRACKET =
      Pattern.compile(
          COMBINED
              + "clusteroperator/"
              + NAME
              + " (started a version change|version changed) from \\[([^\\]]*+)\\] to"
              + " \\[([^\\]]*+)\\]");

  /**
   * One thing that changed.
   *
   * @param value null if only the message did
   * @param implied whether the text only lets the change be inferred
   */
  public record Clause(
      String signal,
      @Nullable String previous,
      @Nullable String value,
      @Nullable String message,
      boolean implied) {}

  /** Reads the text of an event with this reason; null if it tells of no operator. */
  public static @Nullable StatusText parse(String reason, String text) {
    Matcher found = OPENING.matcher(text);
    if (reason.equals(STATUS_CHANGED) && found.lookingAt()) {
      List<Clause> clauses = new ArrayList<>();
      for (int at = found.end(); at < text.length(); at = afterClause(text, at)) {
        clause(text, at).ifPresent(clauses::add);
      }
      return new StatusText(Subject.operator(found.group(1)), clauses);
    }
    if (reason.equals(VERSION_CHANGED) && found.usePattern(ONE_VERSION).lookingAt()) {
      return new StatusText(
          Subject.operator(found.group(1)),
          version(found.group(2), found.group(3)).stream().toList());
    }
    return reason.equals(VERSION_CHANGED) && found.usePattern(BRACKET).lookingAt()
        ? bracket(found)
        : null;
  }

  /**
   * An operator that sends no status events may send this pair, as it sets and clears Progressing.
   */
  private static StatusText bracket(Matcher found) {
    boolean starts = found.group(2).startsWith("started");
    List<Clause> clauses = new ArrayList<>();
    clauses.add(
        new Clause(
            Names.PROGRESSING,
            starts ? Names.FALSE : Names.TRUE,
            starts ? Names.TRUE : Names.FALSE,
            null,
            true));
    if (!starts) {
      version(own(found.group(3)), own(found.group(4))).ifPresent(clauses::add);
    }
    // Old releases name the Deployment here.
    return new StatusText(Subject.operator(found.group(1).replaceFirst("-operator$", "")), clauses);
  }

  private static Optional<Clause> clause(String text, int at) {
    Matcher found = TRANSITION.matcher(text).region(at, text.length());
    if (found.lookingAt()) {
      String previous = found.group(2) == null ? Names.ABSENT : found.group(2);
      return Optional.of(
          new Clause(found.group(1), previous, found.group(3), quoted(text, found.end()), false));
    }
    if (found.usePattern(REWORDING).lookingAt()) {
      GoString old = GoString.at(text, found.end());
      return Optional.of(
          new Clause(
              found.group(1),
              null,
              null,
              old == null ? null : quoted(text, old.end() + " to ".length()),
              false));
    }
    if (found.usePattern(REMOVAL).lookingAt()) {
      return Optional.of(new Clause(found.group(1), null, Names.ABSENT, null, false));
    }
    return found.usePattern(VERSIONS).lookingAt()
        ? version(own(found.group(1)), own(found.group(2)))
        : Optional.empty();
  }

  /** The index after the next comma that is outside quotes. */
  private static int afterClause(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != ',') {
      GoString quoted = GoString.at(text, at);
      at = quoted != null ? quoted.end() : text.charAt(at) == '"' ? text.length() : at + 1;
    }
    return at + 1;
  }

  private static @Nullable String quoted(String text, int at) {
    GoString quoted = GoString.at(text, at);
    return quoted == null ? null : State.shortened(quoted.text());
  }

  private static String own(String versions) {
    Matcher found = OWN_VERSION.matcher(versions);
    return found.find() ? found.group(1) : "";
  }

  private static Optional<Clause> version(String from, String to) {
    return from.equals(to)
        ? Optional.empty()
        : Optional.of(
            new Clause(
                Names.VERSION,
                from.isEmpty() ? Names.ABSENT : from,
                to.isEmpty() ? Names.ABSENT : to,
                null,
                false));
  }
}
