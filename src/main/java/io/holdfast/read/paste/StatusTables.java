package io.holdfast.read.paste;

import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.paste.TableSnapshots.Origin;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the rows of {@code oc get} into cells, by the layouts in {@link TableLayouts}. */
final class StatusTables {
  private static final Pattern TOKEN = Pattern.compile("INSTALLED BUNDLE|\\S++");
  private static final Pattern ROW_NAME =
      Pattern.compile("(?:([\\w.]++)/)?(?!v?\\d++\\.\\d)(" + ResourceNames.NAME + ")");
  private static final Pattern PART_OF_ROW =
      Pattern.compile(" *+(?:[a-z0-9]\\S*+ ++){0,2}(?:True|False|Unknown)(?: .*+)?");

  private static final Pattern EVENT = Pattern.compile("(EVENT|ADDED|MODIFIED|DELETED) ");

  private final EvidenceBuilder builder;
  private final TableSnapshots snapshots;
  private final ObjectTables others;

  /** The first heading after the command. A table with another heading is not that command's. */
  private @Nullable List<String> firstHeading;

  /** The table's headings by their offsets. */
  private final NavigableMap<Integer, String> columns = new TreeMap<>();

  /** The line of each subject's latest row, if that row stops before its health is shown. */
  private final Map<Subject, Integer> shortRows = new LinkedHashMap<>();

  private @Nullable Kind kind;

  /**
   * A line with only a name. It is an operator with no conditions if a row follows. Otherwise it is
   * a cut row if a known operator's name starts with it, and else prose.
   */
  private @Nullable PasteLine bareName;

  private boolean inRows;

  /** Whether no blank line has come since the heading or a row of one of OpenShift's own kinds. */
  private boolean inTable;

  StatusTables(EvidenceBuilder builder, TableSnapshots snapshots) {
    this.builder = builder;
    this.snapshots = snapshots;
    this.others = new ObjectTables(builder, snapshots);
  }

  void nextCommand() {
    endOfTable();
    firstHeading = null;
    snapshots.nextCommand();
  }

  void endOfTable() {
    blankLine();
    shortRows.values().forEach(this::reportCutRow);
    shortRows.clear();
    columns.clear();
    kind = null;
    others.endOfTable();
    snapshots.endOfTable();
  }

  void blankLine() {
    inTable = false;
    others.blankLine();
    endOfRows();
  }

  private void endOfRows() {
    if (bareName != null && startsOperatorName(bareName.text())) {
      shortRows.put(Subject.operator(bareName.text()), bareName.number());
    }
    bareName = null;
    inRows = false;
  }

  private static boolean startsOperatorName(String text) {
    return OpenShiftKnowledge.builtIn().operators().keySet().stream()
        .anyMatch(name -> name.startsWith(text));
  }

  boolean line(PasteLine original, OcCommand command) {
    // The column EVENT comes first, and the others keep their places without it.
    Matcher event = EVENT.matcher(original.text());
    boolean hasEvent = event.lookingAt();
    PasteLine line =
        hasEvent
            ? original.with(" ".repeat(event.end()) + original.text().substring(event.end()))
            : original;
    List<MatchResult> tokens = TOKEN.matcher(line.text()).results().limit(200).toList();
    if (tokens.isEmpty() || heading(tokens, line.text(), command)) {
      return !tokens.isEmpty();
    }
    Origin origin = origin(hasEvent ? event.group(1) : "", command);
    return others.row(line, command, origin)
        || row(line, tokens, command, origin)
        || others.otherRow(line, command, origin)
        || partOfRow(line);
  }

  /** What is left of a row that was wrapped or cut may be the column that shows the failure. */
  private boolean partOfRow(PasteLine line) {
    boolean found = inTable && PART_OF_ROW.matcher(line.text()).matches();
    if (found) {
      reportCutRow(line.number());
    }
    return found;
  }

  private void reportCutRow(int line) {
    builder.notUnderstood(
        Unused.Reason.LOST_ROW, line, "this row is wrapped or cut, and may show a failure");
  }

  /**
   * Whether a row ends with no value under the heading of the last condition. A cell that is really
   * blank is followed by another cell, or by the spaces with which oc pads it.
   */
  private boolean stopsShort(Map<String, String> cells, List<MatchResult> tokens, String text) {
    return !text.endsWith("   ")
        && columns.descendingMap().entrySet().stream()
            .map(
                column ->
                    Map.entry(column.getKey(), column.getValue().replace("FAILING", "DEGRADED")))
            .filter(column -> TableLayouts.BUILT_IN.conditions().containsKey(column.getValue()))
            .limit(1)
            .anyMatch(
                column ->
                    cells.getOrDefault(column.getValue(), "").isEmpty()
                        && tokens.get(tokens.size() - 1).start() <= column.getKey());
  }

  private boolean row(PasteLine line, List<MatchResult> tokens, OcCommand command, Origin origin) {
    boolean namespaced =
        columns.containsValue("NAMESPACE")
            || (kind == null
                && tokens.size() > 2
                && !isCsvName(tokens.get(0).group())
                && isCsvName(tokens.get(1).group()));
    int at = Math.min(namespaced ? 1 : 0, tokens.size() - 1);
    Matcher name = ROW_NAME.matcher(tokens.get(at).group());
    Optional<Kind> prefixed =
        name.matches() && name.group(1) != null
            ? ResourceNames.kind(name.group(1))
            : Optional.empty();
    if (!name.matches() || (name.group(1) != null && prefixed.isEmpty())) {
      endOfRows();
      return false;
    }
    String namespace = namespaced ? tokens.get(0).group() : command.namespace();
    String rest = line.text().substring(tokens.get(at).end()).strip().replaceAll(" ++", " ");
    for (TableLayouts.Layout layout : TableLayouts.BUILT_IN.rows()) {
      Kind candidate = Kind.named(layout.kind()).orElseThrow();
      boolean expected = candidate.equals(prefixed.orElse(kind));
      boolean possible =
          expected || (prefixed.isEmpty() && layout.recognises(name.group(2), rest, command));
      Map<String, String> cells = possible ? layout.split(rest) : null;
      if (cells == null && expected && !rest.isEmpty()) {
        cells = byColumns(tokens, line.text());
      }
      if (cells != null) {
        addBareName();
        inRows = true;
        inTable = true;
        Subject subject = subject(candidate, namespace, name.group(2));
        shortRows.remove(subject);
        if (expected && stopsShort(cells, tokens, line.text())) {
          shortRows.put(subject, line.number());
        }
        snapshots.add(
            new TableRow(subject, cells, columns.containsValue("FAILING"), line.number()), origin);
        return true;
      }
    }
    if (rest.isEmpty() && inRows && Kind.CLUSTER_OPERATOR.equals(kind)) {
      addBareName();
      bareName = line.with(name.group(2));
      if (line.text().endsWith("   ")) {
        addBareName();
      }
      return true;
    }
    // A gap after the name tells the start of a row from prose.
    if (inTable
        && kind != null
        && !rest.isEmpty()
        && line.text().startsWith("  ", tokens.get(at).end())) {
      shortRows.put(subject(kind, namespace, name.group(2)), line.number());
    }
    endOfRows();
    return false;
  }

  private static Subject subject(Kind kind, String namespace, String name) {
    return new Subject(kind, kind.info().namespaced() ? namespace : "", name);
  }

  private static Origin origin(String eventType, OcCommand command) {
    if (!eventType.isEmpty()) {
      return eventType.equals("DELETED") ? Origin.DELETION : Origin.WATCH;
    }
    return command.equals(OcCommand.NONE)
        ? Origin.UNKNOWN
        : command.mayWatch() ? Origin.WATCH : Origin.REQUEST;
  }

  private static boolean isCsvName(String name) {
    return TableLayouts.CSV_NAME.matcher(name).matches();
  }

  private void addBareName() {
    if (bareName != null) {
      Map<String, String> cells = Map.of("AVAILABLE", "", "PROGRESSING", "", "DEGRADED", "");
      snapshots.add(
          new TableRow(Subject.operator(bareName.text()), cells, false, bareName.number()),
          Origin.REQUEST);
    }
    bareName = null;
  }

  private boolean heading(List<MatchResult> tokens, String text, OcCommand command) {
    List<String> names = tokens.stream().map(MatchResult::group).toList();
    if (names.size() < 2
        || !List.of("NAME", "NAMESPACE", "LAST").contains(names.get(0))
        || !names.stream().allMatch(name -> name.matches("[A-Z][A-Z0-9()/%. _-]*+"))) {
      return false;
    }
    endOfTable();
    firstHeading = firstHeading == null ? names : firstHeading;
    Optional<Kind> asked = command.kind().filter(any -> names.equals(firstHeading));
    kind =
        TableLayouts.BUILT_IN
            .kindOfHeading(names, asked.filter(ObjectTables::reads).isPresent())
            .orElse(null);
    TableColumns other = kind == null ? TableColumns.of(text) : null;
    if (other != null) {
      others.startTable(other, asked);
    }
    if (kind != null) {
      tokens.forEach(
          token -> columns.put(token.start(), token.group().replace("INSTALLED BUNDLE", "BUNDLE")));
      inRows = true;
      inTable = true;
    }
    return kind != null || other != null || names.contains("REASON");
  }

  /**
   * Splits a row with blank cells by position. Returns null unless each token begins under a
   * heading and is valid there.
   */
  private @Nullable Map<String, String> byColumns(List<MatchResult> tokens, String text) {
    if (kind == null || kind.info().phaseOnly()) {
      return null;
    }
    Map<String, String> cells = new HashMap<>();
    columns.values().forEach(column -> cells.put(column.replace("FAILING", "DEGRADED"), ""));
    // The first line of a paste often loses its indentation.
    int shift = columns.firstKey() - tokens.get(0).start();
    for (MatchResult token : tokens) {
      String column =
          columns.getOrDefault(token.start() + shift, "").replace("FAILING", "DEGRADED");
      if (column.equals("MESSAGE") || column.equals("STATUS")) {
        cells.put(column, text.substring(token.start()).strip());
        break;
      }
      if (column.isEmpty()
          || TableLayouts.BUILT_IN.conditions().containsKey(column)
              == (ConditionText.status(token.group()) == null)) {
        return null;
      }
      cells.put(column, token.group());
    }
    return cells;
  }
}
