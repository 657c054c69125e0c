package io.holdfast.read.table;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.Interner;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns a table's rows into observations. They are an excerpt, as rows may be missing. */
final class ChangeRows {
  /** The columns that each hold the values of one signal. */
  static final Map<Column, String> SIGNAL_COLUMNS =
      Map.of(
          Column.AVAILABLE,
          Names.AVAILABLE,
          Column.DEGRADED,
          Names.DEGRADED,
          Column.PROGRESSING,
          Names.PROGRESSING,
          Column.PHASE,
          Names.PHASE,
          Column.READY,
          Names.READY);

  private static final List<String> SIGNALS =
      List.of(
          Names.AVAILABLE,
          Names.DEGRADED,
          Names.PROGRESSING,
          Names.FAILING,
          "Upgradeable",
          Names.READY,
          Names.PHASE,
          Names.VERSION);

  private final EvidenceBuilder builder;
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
   * For an export: each signal's latest value, from its first row's start to its last row's end.
   */
  private final Map<List<Object>, Change> latestValues = new HashMap<>();

  /**
   * The rows on nodes and on objects of other kinds in a table that a person wrote, by subject and
   * signal.
   */
  private final Map<List<Object>, List<Change>> typedRows = new LinkedHashMap<>();

  /** The rows on OpenShift's kinds in such a table. */
  private final Map<List<Object>, List<Change>> typedChanges = new LinkedHashMap<>();

  ChangeRows(EvidenceBuilder builder, List<Row> rows) {
    this.builder = builder;
    this.rows = rows;
    this.times = new RowTimes(builder);
    this.context = new ExportContext(builder, times, rows.size());
  }

  void read() {
    if (!times.chooseOrder(rows)) {
      return;
    }
    rows.stream().filter(ExportContext::isContextRow).forEach(context::add);
    List<Row> notes = new ArrayList<>();
    for (Row row : rows) {
      if (row.cells().stream().filter(cell -> !cell.isEmpty()).count() == 1
          || row.get(Column.SUBJECT).equalsIgnoreCase("total")) {
        notes.add(row);
        skipNote(row);
      } else if (!ExportContext.isContextRow(row)) {
        addRow(row);
      }
    }
    if (!notes.isEmpty()) {
      String message = "rows that tell of no change were passed over: " + notes.size();
      builder.warn(Warning.Code.NOT_UNDERSTOOD, notes.get(0).line(), message);
    }
    phases.forEach(this::addPhaseHistory);
    typedRows.values().forEach(this::addTypedRows);
    typedChanges.values().forEach(this::addTypedChanges);
    atCapture.forEach(this::addSnapshot);
    if (!context.exported() && first != null && last != null) {
      part().add(ExcerptCoverage.of(first, last, builder.source(0)));
    }
  }

  private void skipNote(Row row) {
    String text = String.join(" ", row.cells()).strip();
    if (EvidenceDetector.showsJudgedKind(text)
        || EvidenceDetector.showsFailure(text)
        || ResourceNames.isId(text)) {
      String cause = "this row has only one cell, and cannot be read as a change";
      builder.notUnderstood(Reason.LOST_ROW, row.line(), cause);
    } else {
      builder.setAside(Reason.PROSE, "", row.line());
    }
  }

  /**
   * Such a kind has no normal value. A row holds until the next, and the last to the table's end.
   */
  private void addTypedRows(List<Change> changes) {
    changes.sort(Comparator.comparing(Change::at));
    for (int i = 0; i < changes.size(); i++) {
      Change row = changes.get(i);
      Change before = i == 0 ? null : changes.get(i - 1);
      boolean isLast = i + 1 == changes.size();
      Instant until = row.until() != null ? row.until() : isLast ? last : changes.get(i + 1).at();
      String previous =
          before != null
                  && !before.state().value().equals(row.state().value())
                  && (before.until() == null || before.until().equals(row.at()))
              ? before.state().value()
              : null;
      part()
          .add(
              new Change(
                  row.subject(),
                  row.signal(),
                  row.state(),
                  previous,
                  row.at(),
                  until,
                  Via.STREAM,
                  row.source()));
      if (isLast && row.until() == null) {
        atCapture
            .computeIfAbsent(row.subject(), s -> new TreeMap<>())
            .put(
                row.signal(),
                new SignalValue(row.signal(), row.state(), null, row.source().line()));
      }
    }
  }

  /**
   * A row that repeats a value, with a new reason or from a poll, is no change: the value has held.
   */
  private void addTypedChanges(List<Change> rows) {
    rows.sort(Comparator.comparing(Change::at));
    Change before = null;
    for (Change row : rows) {
      boolean repeats =
          before != null
              && before.state().value().equals(row.state().value())
              && (before.until() == null || !before.until().isBefore(row.at()));
      part()
          .add(
              repeats
                  ? new Change(
                      row.subject(),
                      row.signal(),
                      row.state(),
                      null,
                      row.at(),
                      row.until(),
                      Via.RESTATEMENT,
                      row.basis(),
                      row.source())
                  : row);
      before = row;
    }
  }

  private void addPhaseHistory(Subject csv, List<PhaseEntry> entries) {
    entries.sort(Comparator.comparing(PhaseEntry::at));
    part().add(new PhaseHistory(csv, entries, false, builder.source(entries.get(0).line())));
  }

  private void addSnapshot(Subject subject, Map<String, SignalValue> bySignal) {
    List<SignalValue> values = List.copyOf(bySignal.values());
    Map<String, String> details =
        withAllConditions.contains(subject) ? Map.of() : Map.of(DetailKeys.PARTIAL, "true");
    FileLocation source = builder.source(values.get(0).line());
    part()
        .add(
            new Snapshot(
                subject,
                values,
                null,
                context.exported() ? context.capture() : last,
                null,
                null,
                details,
                source));
  }

  private EvidenceBuilder part() {
    return builder.part(times.precision());
  }

  private void addRow(Row row) {
    String name = row.get(Column.SUBJECT);
    Instant at = times.time(RowTimes.start(row), row);
    Instant until = row.get(Column.UNTIL).isEmpty() ? null : times.time(row.get(Column.UNTIL), row);
    Map<String, String> values = valuesBySignal(row);
    if (values.containsKey(Names.HEALTH) || values.containsKey("Health")) {
      // Another tool's verdict is read as a phase is, since the signal health is always derived.
      values.put(
          "reportedHealth",
          Objects.requireNonNullElseGet(
              values.remove(Names.HEALTH), () -> values.remove("Health")));
    }
    Subject subject = subject(row, values.containsKey(Names.PHASE) ? "csv" : "").orElse(null);
    if (subject == null) {
      builder.damaged(
          row.line(), "'" + name + "' is not a subject such as dns or clusteroperator/dns");
    } else if (values.isEmpty()) {
      builder.damaged(row.line(), "the row names no condition and status");
    } else if (at != null && until != null && until.isBefore(at)) {
      builder.damaged(row.line(), "the row ends before it begins");
    } else if (at != null) {
      first = Timestamps.earlier(first, at);
      last = Timestamps.later(last, Timestamps.later(at, until));
      values.forEach((signal, value) -> add(subject, signal, value, at, until, row));
    }
  }

  private Map<String, String> valuesBySignal(Row row) {
    Map<String, String> values = new TreeMap<>();
    SIGNAL_COLUMNS.forEach((column, signal) -> values.put(signal, row.get(column)));
    values.values().removeIf(String::isEmpty);
    String[] pair =
        row.get(Column.SIGNAL).isEmpty()
            ? row.get(Column.VALUE).split("=", 2)
            : new String[] {row.get(Column.SIGNAL), row.get(Column.VALUE)};
    if (pair.length == 2) {
      String bare =
          Normalizer.normalize(pair[0], Normalizer.Form.NFKC).strip().replaceFirst("[.:]$", "");
      String signal =
          context.exported()
              ? pair[0]
              : SIGNALS.stream().filter(bare::equalsIgnoreCase).findFirst().orElse(pair[0]);
      values.put(signal, pair[1].strip());
    }
    return values;
  }

  private Optional<Subject> subject(Row row, String defaultKind) {
    String name = row.get(Column.SUBJECT);
    String kind = StringUtils.defaultIfEmpty(row.get(Column.KIND), defaultKind);
    String namespace = row.get(Column.NAMESPACE).isEmpty() ? "" : row.get(Column.NAMESPACE) + "/";
    String id =
        name.contains("/") || kind.isEmpty()
            ? (context.exported() ? name : name.toLowerCase(Locale.ROOT))
            : kind + "/" + namespace + name;
    return ResourceNames.subject(id).map(subject -> interner.intern(subject, Subject.class));
  }

  private void add(
      Subject subject, String signal, String typed, Instant at, @Nullable Instant until, Row row) {
    FileLocation source = builder.source(row.line());
    Instant capture = context.capture();
    if (context.exported() && signal.equals(StoredNames.EXISTS)) {
      part().add(new Lifecycle(subject, true, at, source));
      if (until != null && capture != null && until.isBefore(capture)) {
        part().add(new Lifecycle(subject, false, until, source));
      }
      return;
    }
    if (context.exported() && signal.equals(StoredNames.OTHERS)) {
      if (context.isComplete() && until != null && until.equals(capture)) {
        withAllConditions.add(subject);
      }
      return;
    }
    // An export has the fields that a rule file declared, for any kind.
    String value =
        context.exported() && Names.isField(signal) && subject.hasAsCondition(signal)
            ? typed
            : value(subject, signal, typed);
    if (value == null || value.isEmpty()) {
      String allowed = subject.hasAsCondition(signal) ? ": True, False or Unknown" : "";
      builder.damaged(row.line(), "'" + typed + "' is not a value of " + signal + allowed);
      return;
    }
    String message = row.get(Column.MESSAGE).replace("\\n", "\n");
    String reason = row.get(Column.REASON);
    State state =
        message.isEmpty() && reason.isEmpty() ? State.of(value) : new State(value, reason, message);
    state = interner.intern(state, State.class);
    Change latest = context.exported() ? latestValues.get(List.of(subject, signal)) : null;
    boolean follows = latest != null && at.equals(latest.until());
    boolean sameValue = latest != null && follows && latest.state().value().equals(value);
    Instant since = latest != null && sameValue ? latest.at() : at;
    if (context.exported()) {
      latestValues.put(
          List.of(subject, signal),
          new Change(subject, signal, state, null, since, until, Via.STREAM, source));
    }
    boolean csvPhase = signal.equals(Names.PHASE) && subject.kind().info().phaseOnly();
    if (!context.exported() && (!subject.kind().info().ownReader() || subject.is(Kind.NODE))) {
      typedRows
          .computeIfAbsent(List.of(subject, signal), key -> new ArrayList<>())
          .add(new Change(subject, signal, state, null, at, until, Via.STREAM, source));
    } else if (csvPhase) {
      phases
          .computeIfAbsent(subject, s -> new ArrayList<>())
          .add(new PhaseEntry(state, at, row.line()));
    } else {
      Basis basis =
          Stream.of(Basis.INFERRED, Basis.ASSUMED)
              .filter(one -> one.label().equalsIgnoreCase(row.get(Column.BASIS)))
              .findFirst()
              .orElse(null);
      String previous = latest != null && follows && !sameValue ? latest.state().value() : null;
      Via via = context.exported() ? Via.STREAM : Via.MONITOR;
      Change change = new Change(subject, signal, state, previous, at, until, via, basis, source);
      if (context.exported()) {
        part().add(change);
      } else {
        typedChanges
            .computeIfAbsent(List.of(subject, signal), key -> new ArrayList<>())
            .add(change);
      }
    }
    if (capture != null
        && until != null
        && !until.isBefore(capture)
        && !row.get(Column.BASIS).equals(Basis.ASSUMED.label())) {
      boolean hasTransitionTime =
          csvPhase
              || (subject.hasAsCondition(signal)
                  && !value.equals(Names.ABSENT)
                  && !context.monitored());
      atCapture
          .computeIfAbsent(subject, s -> new TreeMap<>())
          .put(
              signal, new SignalValue(signal, state, hasTransitionTime ? since : null, row.line()));
    }
  }

  /** Returns the standard spelling of a value, or null if the signal cannot have it. */
  private static @Nullable String value(Subject subject, String signal, String typed) {
    if (typed.equals(Names.ABSENT)) {
      return typed;
    }
    if (!subject.kind().info().ownReader() && !subject.hasAsCondition(signal)) {
      return FieldSignal.spelled(typed);
    }
    if (signal.equals(Names.PHASE)) {
      return Names.PHASES.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(null);
    }
    return Names.isCondition(signal) ? status(typed) : typed;
  }

  /** Spreadsheets write TRUE and FALSE in their user's language. */
  private static @Nullable String status(String typed) {
    return switch (typed.toLowerCase(Locale.ROOT)) {
      case "yes", "1", "wahr", "vrai", "verdadero" -> Names.TRUE;
      case "no", "0", "falsch", "faux", "falso" -> Names.FALSE;
      default -> ConditionText.status(typed);
    };
  }
}
