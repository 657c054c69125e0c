package io.holdfast.read.table;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.Interner;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes observations of a table's rows. They are an excerpt: nothing shows that none was left out.
 */
final class ChangeRows {
  /** The columns that are each one signal. */
  static final Map<Column, String> WIDE =
      new EnumMap<>(
          Map.of(
              Column.AVAILABLE,
              Names.AVAILABLE,
              Column.DEGRADED,
              Names.DEGRADED,
              Column.PROGRESSING,
              Names.PROGRESSING,
              Column.PHASE,
              Names.PHASE));

  private static final List<String> SIGNALS =
      List.of(
          Names.AVAILABLE,
          Names.DEGRADED,
          Names.PROGRESSING,
          Names.FAILING,
          "Upgradeable",
          Names.PHASE,
          Names.VERSION);

  private final EvidenceBuilder findings;
  private final Interner interner = new Interner();
  private final List<Row> rows;
  private final Map<Subject, List<PhaseEntry>> phases = new TreeMap<>();
  private final Map<Subject, Map<String, SignalValue>> atCapture = new TreeMap<>();
  private final RowTimes times;
  private final ExportContext context;
  private @Nullable Instant first;
  private @Nullable Instant last;
  private final Set<Subject> withAllConditions = new HashSet<>();

  /**
   * Of each signal of an export, the row that began its latest value, with the end of the latest
   * row.
   */
  private final Map<List<Object>, Change> runs = new HashMap<>();

  ChangeRows(EvidenceBuilder findings, List<Row> rows) {
    this.findings = findings;
    this.rows = rows;
    this.times = new RowTimes(findings);
    this.context = new ExportContext(findings, times, rows.size());
  }

  void read() {
    if (!times.chooseOrder(rows)) {
      return;
    }
    List<Row> notes = new ArrayList<>();
    for (Row row : rows) {
      if (row.get(Column.SUBJECT).equals(StoredNames.RECORDING)) {
        context.add(row);
      }
    }
    for (Row row : rows) {
      if (row.cells().stream().filter(cell -> !cell.isEmpty()).count() == 1
          || row.get(Column.SUBJECT).equalsIgnoreCase("total")) {
        notes.add(row);
        String text = String.join(" ", row.cells()).strip();
        if (EvidenceDetector.ofJudgedKind(text)
            || EvidenceDetector.ofTrouble(text)
            || ResourceNames.isId(text)) {
          findings.notUnderstood(
              Unused.Reason.LOST_ROW,
              row.line(),
              "this row has only one cell, and cannot be read as a change");
        } else {
          findings.setAside(Unused.Reason.PROSE, "", row.line());
        }
      } else if (!row.get(Column.SUBJECT).equals(StoredNames.RECORDING)) {
        change(row);
      }
    }
    if (!notes.isEmpty()) {
      findings.warn(
          Warning.Code.NOT_UNDERSTOOD,
          notes.get(0).line(),
          "rows that tell of no change were passed over: " + notes.size());
    }
    phases.forEach(
        (csv, entries) -> {
          entries.sort(Comparator.comparing(PhaseEntry::at));
          into().add(new PhaseHistory(csv, entries, false, findings.source(entries.get(0).line())));
        });
    atCapture.forEach(
        (subject, readings) ->
            into()
                .add(
                    new Snapshot(
                        subject,
                        List.copyOf(readings.values()),
                        null,
                        context.capture(),
                        null,
                        null,
                        withAllConditions.contains(subject)
                            ? Map.of()
                            : Map.of(DetailKeys.PARTIAL, "true"),
                        findings.source(readings.values().iterator().next().line()))));
    if (!context.exported() && first != null && last != null) {
      into().add(new Coverage(first, last, Extent.EXCERPT, false, false, findings.source(0)));
    }
  }

  private EvidenceBuilder into() {
    return findings.part(times.clock());
  }

  private void change(Row row) {
    String name = row.get(Column.SUBJECT);
    Instant at = times.time(RowTimes.start(row), row);
    Instant until = row.get(Column.UNTIL).isEmpty() ? null : times.time(row.get(Column.UNTIL), row);
    Map<String, String> values = new TreeMap<>();
    WIDE.forEach(
        (column, signal) ->
            values.compute(
                signal, (same, none) -> row.get(column).isEmpty() ? null : row.get(column)));
    String[] state =
        row.get(Column.SIGNAL).isEmpty()
            ? row.get(Column.VALUE).split("=", 2)
            : new String[] {row.get(Column.SIGNAL), row.get(Column.VALUE)};
    if (state.length == 2) {
      String bare =
          Normalizer.normalize(state[0], Normalizer.Form.NFKC).strip().replaceFirst("[.:]$", "");
      values.put(
          SIGNALS.stream().filter(bare::equalsIgnoreCase).findFirst().orElse(state[0]),
          state[1].strip());
    }
    String kind =
        !row.get(Column.KIND).isEmpty()
            ? row.get(Column.KIND)
            : values.containsKey(Names.PHASE) ? "csv" : "";
    Optional<Subject> subject =
        ResourceNames.subject(
            name.contains("/") || kind.isEmpty()
                ? (context.exported() ? name : name.toLowerCase(Locale.ROOT))
                : kind
                    + "/"
                    + (row.get(Column.NAMESPACE).isEmpty() ? "" : row.get(Column.NAMESPACE) + "/")
                    + name);
    if (subject.isEmpty() || values.isEmpty()) {
      findings.damaged(
          row.line(),
          subject.isEmpty()
              ? "'" + name + "' is not a subject such as dns or clusteroperator/dns"
              : "the row names no condition and status");
    } else if (at != null && until != null && until.isBefore(at)) {
      findings.damaged(row.line(), "the row ends before it begins");
    } else if (at != null) {
      first = Timestamps.earlier(first, at);
      last = Timestamps.later(last, Timestamps.later(at, until));
      values.forEach(
          (signal, value) ->
              add(interner.intern(subject.get(), Subject.class), signal, value, at, until, row));
    }
  }

  private void add(
      Subject subject, String signal, String typed, Instant at, @Nullable Instant until, Row row) {
    FileLocation source = findings.source(row.line());
    Instant capture = context.capture();
    if (context.exported() && signal.equals(StoredNames.EXISTS)) {
      into().add(new Lifecycle(subject, true, at, source));
      if (until != null && capture != null && until.isBefore(capture)) {
        into().add(new Lifecycle(subject, false, until, source));
      }
      return;
    }
    if (context.exported() && signal.equals(StoredNames.OTHERS)) {
      if (context.whole() && until != null && until.equals(capture)) {
        withAllConditions.add(subject);
      }
      return;
    }
    String value =
        signal.equals(Names.PHASE)
            ? Names.PHASES.stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElse(typed.equals(Names.ABSENT) ? typed : null)
            : Names.isCondition(signal) && !typed.equals(Names.ABSENT) ? status(typed) : typed;
    if (value == null || value.isEmpty()) {
      findings.damaged(
          row.line(),
          "'"
              + typed
              + "' is not a value of "
              + signal
              + (Names.isCondition(signal) ? ": True, False or Unknown" : ""));
      return;
    }
    String message = row.get(Column.MESSAGE).replace("\\n", "\n");
    boolean told = !message.isEmpty() || !row.get(Column.REASON).isEmpty();
    State state =
        interner.intern(
            told ? new State(value, row.get(Column.REASON), message) : State.of(value),
            State.class);
    Change run = context.exported() ? runs.get(List.of(subject, signal)) : null;
    boolean follows = run != null && at.equals(run.until());
    boolean stays = run != null && follows && run.state().value().equals(value);
    Instant since = run != null && stays ? run.at() : at;
    if (context.exported()) {
      runs.put(
          List.of(subject, signal),
          new Change(subject, signal, state, null, since, until, Via.STREAM, source));
    }
    if (signal.equals(Names.PHASE)) {
      phases
          .computeIfAbsent(subject, s -> new ArrayList<>())
          .add(new PhaseEntry(state, at, row.line()));
    } else {
      Basis basis =
          Stream.of(Basis.INFERRED, Basis.ASSUMED)
              .filter(one -> one.label().equalsIgnoreCase(row.get(Column.BASIS)))
              .findFirst()
              .orElse(null);
      into()
          .add(
              new Change(
                  subject,
                  signal,
                  state,
                  run != null && follows && !stays ? run.state().value() : null,
                  at,
                  until,
                  context.exported() ? Via.STREAM : Via.MONITOR,
                  basis,
                  source));
    }
    if (capture != null
        && until != null
        && !until.isBefore(capture)
        && !row.get(Column.BASIS).equals(Basis.ASSUMED.label())) {
      atCapture
          .computeIfAbsent(subject, s -> new TreeMap<>())
          .put(
              signal,
              new SignalValue(
                  signal,
                  state,
                  signal.equals(Names.PHASE)
                          || (Names.isCondition(signal)
                              && !value.equals(Names.ABSENT)
                              && !context.monitored())
                      ? since
                      : null,
                  row.line()));
    }
  }

  /** Spreadsheets spell TRUE and FALSE in their user's language. */
  private static @Nullable String status(String typed) {
    return switch (typed.toLowerCase(Locale.ROOT)) {
      case "yes", "1", "wahr", "vrai", "verdadero" -> Names.TRUE;
      case "no", "0", "falsch", "faux", "falso" -> Names.FALSE;
      default -> ConditionText.status(typed);
    };
  }
}
