package io.holdfast.read.events;

import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.GoString;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The changes that an operator reports in an event's message, or in the log line of that event. */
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
  private static final Pattern OPERATOR_VERSION =
      Pattern.compile("\\{\"?operator\"? \"?([^\"}]*+)");
  private static final Pattern ONE_VERSION =
      Pattern.compile(
          COMBINED
              + "clusteroperator/"
              + NAME
              + " version \"operator\" changed from \"([^\"]*+)\" to \"([^\"]*+)\"");
  private static final Pattern VERSION_PAIR =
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

  /**
   * Parses the message of an event with this reason. Returns null if it is not about an operator.
   */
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
      Optional<Clause> version = version(found.group(2), found.group(3));
      return new StatusText(Subject.operator(found.group(1)), version.stream().toList());
    }
    return reason.equals(VERSION_CHANGED) && found.usePattern(VERSION_PAIR).lookingAt()
        ? versionPair(found)
        : null;
  }

  public void addTo(EvidenceBuilder builder, Events.Times times, FileLocation source) {
    for (Clause clause : clauses) {
      if (clause.value() != null) {
        builder.add(
            new ReportedChange(
                subject,
                clause.signal(),
                new State(clause.value(), null, clause.message()),
                clause.previous(),
                times.first(),
                times.last(),
                times.count(),
                times.order(),
                clause.implied() ? Channel.IMPLIED : Channel.EVENT,
                source));
      }
    }
  }

  /**
   * An operator that sends no status events may send a pair of version events, as it sets and
   * clears Progressing.
   */
  private static StatusText versionPair(Matcher found) {
    boolean starts = found.group(2).startsWith("started");
    List<Clause> clauses = new ArrayList<>();
    String previous = starts ? Names.FALSE : Names.TRUE;
    String value = starts ? Names.TRUE : Names.FALSE;
    clauses.add(new Clause(Names.PROGRESSING, previous, value, null, true));
    if (!starts) {
      version(operatorVersion(found.group(3)), operatorVersion(found.group(4)))
          .ifPresent(clauses::add);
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
      String message = old == null ? null : quoted(text, old.end() + " to ".length());
      return Optional.of(new Clause(found.group(1), null, null, message, false));
    }
    if (found.usePattern(REMOVAL).lookingAt()) {
      return Optional.of(new Clause(found.group(1), null, Names.ABSENT, null, false));
    }
    return found.usePattern(VERSIONS).lookingAt()
        ? version(operatorVersion(found.group(1)), operatorVersion(found.group(2)))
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
    return quoted == null ? null : State.truncate(quoted.text());
  }

  private static String operatorVersion(String versions) {
    Matcher found = OPERATOR_VERSION.matcher(versions);
    return found.find() ? found.group(1) : "";
  }

  private static Optional<Clause> version(String from, String to) {
    String previous = from.isEmpty() ? Names.ABSENT : from;
    String value = to.isEmpty() ? Names.ABSENT : to;
    return from.equals(to)
        ? Optional.empty()
        : Optional.of(new Clause(Names.VERSION, previous, value, null, false));
  }
}
