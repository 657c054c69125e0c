package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code oc get}, with its cells by column.
 *
 * @param failing whether the table has FAILING, the old name of DEGRADED
 */
record TableRow(Subject subject, Map<String, String> cells, boolean failing, int line)
    implements PrintedRow {
  String cell(String column) {
    return cells.getOrDefault(column, "");
  }

  private @Nullable Age age() {
    return Age.of(cell("SINCE"));
  }

  @Override
  public boolean continues(PrintedRow earlier) {
    Age age = age();
    return age != null
        && earlier instanceof TableRow before
        && before.cell(datedColumn()).equals(cell(datedColumn()))
        && age.follows(before.age());
  }

  @Override
  public Duration since(PrintedRow earlier) {
    Age age = age();
    if (age == null || !(earlier instanceof TableRow before)) {
      return Duration.ZERO;
    }
    Age was = before.age();
    return was != null && before.cell(datedColumn()).equals(cell(datedColumn()))
        ? age.since(was)
        : age.length();
  }

  /** The column whose last transition SINCE shows. */
  private String datedColumn() {
    return subject.isOperator() ? "AVAILABLE" : "PROGRESSING";
  }

  /**
   * The column whose message the row shows. For an operator that is its worst abnormal condition.
   */
  private String messageColumn() {
    if (subject.isOperator() && !cell("AVAILABLE").equals(Names.TRUE)) {
      return "AVAILABLE";
    }
    return subject.isOperator() && cell("DEGRADED").equals(Names.TRUE) ? "DEGRADED" : "PROGRESSING";
  }

  @Override
  public Map<String, String> details() {
    Map<String, String> details = new TreeMap<>(Map.of(DetailKeys.PARTIAL, "true"));
    TableLayouts.BUILT_IN.details().forEach((column, key) -> details.put(key, cell(column)));
    details.values().removeIf(String::isEmpty);
    return details;
  }

  @Override
  public List<SignalValue> values(Instant at) {
    List<SignalValue> values = new ArrayList<>();
    Age age = age();
    Instant since =
        age != null && Ticks.fits(at.minus(age.length())) ? at.minus(age.length()) : null;
    for (Map.Entry<String, String> condition : TableLayouts.BUILT_IN.conditions().entrySet()) {
      String column = condition.getKey();
      if (cells.containsKey(column)) {
        String status =
            cell(column).isEmpty()
                ? Names.ABSENT
                : requireNonNull(ConditionText.status(cell(column)));
        String message = column.equals(messageColumn()) ? cell("MESSAGE") + cell("STATUS") : "";
        State state = new State(status, null, message.isEmpty() ? null : message);
        values.add(
            new SignalValue(
                condition.getValue(), state, column.equals(datedColumn()) ? since : null, line));
        if (column.equals("DEGRADED") && failing) {
          values.add(undated(Names.FAILING, State.of(status)));
        }
      }
    }
    if (subject.is(Kind.CLUSTER_VERSION)) {
      ConditionText.failingShownBy(cell("STATUS"))
          .ifPresent(failing -> values.add(undated(Names.FAILING, failing)));
    } else if (!cell("VERSION").matches("|<none>")) {
      values.add(undated(Names.VERSION, State.of(cell("VERSION"))));
    }
    if (!cell("PHASE").isEmpty()) {
      values.add(undated(Names.PHASE, State.of(cell("PHASE"))));
    }
    return values;
  }

  private SignalValue undated(String signal, State state) {
    return new SignalValue(signal, state, null, line);
  }

  /** ClusterVersion's VERSION if it is at rest; empty for any other row. */
  String restingVersion() {
    return subject.is(Kind.CLUSTER_VERSION) && cell("PROGRESSING").equals(Names.FALSE)
        ? cell("VERSION")
        : "";
  }

  /** The row that must have come before the next one, if that is at rest at another version. */
  Optional<TableRow> upgradeBefore(TableRow next) {
    boolean moved =
        !restingVersion().isEmpty()
            && !next.restingVersion().isEmpty()
            && !restingVersion().equals(next.restingVersion())
            && Versions.release(restingVersion()) != null;
    return Optional.of(
            new TableRow(
                subject,
                Map.of(
                    "VERSION",
                    restingVersion(),
                    "PROGRESSING",
                    Names.TRUE,
                    "STATUS",
                    "Working towards " + next.restingVersion()),
                false,
                next.line))
        .filter(any -> moved);
  }

  /**
   * ClusterVersion's VERSION is the last one that was reached, so it is empty during the install.
   */
  @Override
  public List<Observation> facts(Instant at, FileLocation source) {
    if (!subject.is(Kind.CLUSTER_VERSION)) {
      return List.of();
    }
    boolean progressing = cell("PROGRESSING").equals(Names.TRUE);
    if (!cell("VERSION").isEmpty()) {
      return List.of(
          new Fact(progressing ? Facts.FROM_VERSION : Facts.TO_VERSION, cell("VERSION"), source));
    }
    Age age = age();
    return progressing
        ? List.of(
            new UpdateEntry("", false, age == null ? at : at.minus(age.length()), null, source))
        : List.of();
  }
}
