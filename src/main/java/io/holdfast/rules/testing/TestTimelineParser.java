package io.holdfast.rules.testing;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a test's timeline. */
record TestTimelineParser(TestTimeline timeline, Vocabulary vocabulary) {
  private static final Pattern LINE = Pattern.compile("(\\w+?)(\\.\\.(\\w*))?\\s+(\\S+)\\s*(.*)");
  private static final Pattern STATE =
      Pattern.compile("(\\S+?)=(\\S+)(?:\\s+([^\\s'\"]\\S*))?(?:\\s+(['\"])(.*)\\4)?");
  private static final Pattern UPGRADE =
      Pattern.compile("(?:(\\d\\S*)\\s+to\\s+(\\d\\S*))?\\s*(failed)?");
  private static final Pattern POD =
      Pattern.compile("([^/\\s]+)/(\\S+)\\s+(\\w+)(?:\\s+on\\s+(\\S+))?");
  private static final Pattern LABEL = Pattern.compile("([\\w./-]++)(?:=([\\w.-]*+))?");
  private static final Pattern EVENT =
      Pattern.compile("event\\s+(\\w+)(?:\\s+x([1-9]\\d{0,6}))?(?:\\s+(['\"])(.*)\\3)?");

  /** The time of a line. {@code to} is null for an instant, and for a span that has no end. */
  record When(Instant from, @Nullable Instant to, FileLocation source) {}

  void read(YamlNode yaml) {
    for (Map.Entry<String, ProblemReporter> line : yaml.lines()) {
      String text = line.getKey().strip();
      try {
        if (!text.isEmpty() && !text.startsWith("#")) {
          read(
              match(LINE, text, "a line such as '10m..12m dns Degraded=True Reason'"),
              line.getValue());
        }
      } catch (IllegalArgumentException e) {
        line.getValue().error(Objects.toString(e.getMessage()));
      }
    }
  }

  private void read(MatchResult line, ProblemReporter reporter) {
    String end = Objects.toString(line.group(3), "");
    When when = new When(time(line.group(1)), end.isEmpty() ? null : time(end), reporter.source());
    if (when.to() != null && when.to().isBefore(when.from())) {
      throw new IllegalArgumentException("the line ends before it begins");
    }
    String rest = line.group(5);
    timeline.extendTo(when);
    switch (line.group(4)) {
      case "end" -> match(Pattern.compile(""), rest, "nothing after 'end'");
      case Names.UPGRADE -> {
        MatchResult upgrade =
            match(UPGRADE, rest, "'upgrade', 'upgrade 4.20.1 to 4.21.0' or the same with 'failed'");
        timeline.upgrade(when, upgrade.group(1), upgrade.group(2), upgrade.group(3) != null);
      }
      case "pod" -> {
        MatchResult pod =
            match(POD, rest, "'pod NAMESPACE/NAME Starting|Leaving|Evicted|FAULT [on NODE]'");
        timeline.pod(
            when, pod.group(1), pod.group(2), pod.group(3), Objects.toString(pod.group(4), ""));
      }
      default -> {
        Subject subject = vocabulary.subject(line.group(4), reporter);
        vocabulary
            .signals()
            .about(
                List.of(KindPattern.of(subject.kind())),
                () -> {
                  readSubjectLine(subject, when, rest, reporter);
                  return subject;
                });
      }
    }
  }

  private void readSubjectLine(Subject subject, When when, String rest, ProblemReporter reporter) {
    if (rest.equals("created") || rest.equals("deleted")) {
      timeline.add(new Lifecycle(subject, rest.equals("created"), when.from(), when.source()));
    } else if (rest.startsWith("labels ")) {
      timeline.labels(subject, rest.equals("labels ?") ? null : labels(rest));
    } else if (rest.startsWith("event ")) {
      MatchResult event = match(EVENT, rest, "'event REASON [xCOUNT] ['message']'");
      timeline.add(
          new PhaseEvent(
              subject,
              event.group(1),
              Objects.toString(event.group(4), ""),
              null,
              when.from(),
              Objects.requireNonNullElse(when.to(), when.from()),
              event.group(2) == null ? 1 : Integer.parseInt(event.group(2)),
              when.source().line(),
              when.source()));
    } else {
      MatchResult state =
          match(
              STATE, rest, "a state such as Degraded=True Reason 'message', or created or deleted");
      String signal = state.group(1);
      if (signal.equals(DetailKeys.DEADLINE)) {
        timeline.detail(subject, signal, state.group(2));
      } else if (Names.isDerived(signal)) {
        throw new IllegalArgumentException(
            "'" + signal + "' is derived: give the states that it follows from");
      } else if (vocabulary.requireSignal(signal, reporter)) {
        String value = vocabulary.requireValue(signal, state.group(2), reporter);
        String reason = Objects.toString(state.group(3), "");
        String message = Objects.toString(state.group(5), "");
        timeline.state(subject, signal, new State(value, reason, message), when);
      }
    }
  }

  private static Map<String, String> labels(String line) {
    Map<String, String> labels = new TreeMap<>();
    for (String label : line.substring("labels ".length()).strip().split("\\s*+,\\s*+|\\s++", -1)) {
      MatchResult pair =
          match(LABEL, label, "a label such as app=web or node-role.kubernetes.io/master");
      labels.put(pair.group(1), Objects.toString(pair.group(2), ""));
    }
    return labels;
  }

  private Instant time(String offset) {
    return timeline.start().plus(offset.equals("0") ? Duration.ZERO : Durations.parse(offset));
  }

  private static MatchResult match(Pattern pattern, String text, String expected) {
    Matcher found = pattern.matcher(text);
    if (!found.matches()) {
      throw new IllegalArgumentException("expected " + expected + " but found '" + text + "'");
    }
    return found;
  }
}
