package io.holdfast.read.paste;

import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the tables of the kinds that have no layout of their own in {@link StatusTables}. */
final class ObjectTables {
  private static final Pattern NAME = Pattern.compile("(?:([\\w.-]++)/)?([a-z0-9][a-z0-9.:+_-]*+)");
  private static final Pattern BARE_START =
      Pattern.compile(
          "(?:("
              + ResourceNames.NAME
              + ") )??((?:[\\w.-]++/)?"
              + ResourceNames.NAME
              + ") ((?:\\d++/|Ready|NotReady|Unknown|\\S+\\.v?\\d).*+)");
  private static final Pattern LIKE_ROW =
      Pattern.compile(
          " *+[a-z0-9][\\w./:-]*+(?:  .*\\S.*| (?:.* )?(?:"
              + Age.SHAPE
              + "|True|False|\\d++/\\d++)(?: .*)?)");
  private static final Pattern UNREADY =
      Pattern.compile("(?i)false|unknown|pending|(\\d++)/(?!\\1$)\\d++");

  private final EvidenceBuilder builder;
  private final TableSnapshots snapshots;
  private @Nullable TableColumns columns;

  /** Null if only the rows can say it. */
  private @Nullable Kind kind;

  private boolean inRows;

  ObjectTables(EvidenceBuilder builder, TableSnapshots snapshots) {
    this.builder = builder;
    this.snapshots = snapshots;
  }

  static boolean reads(Kind kind) {
    return !kind.info().ownReader() || kind.equals(Kind.NODE);
  }

  void endOfTable() {
    columns = null;
    kind = null;
  }

  void blankLine() {
    inRows = false;
  }

  /** {@code asked} is the kind that the command asked for, if this is its table. */
  void startTable(TableColumns heading, Optional<Kind> asked) {
    columns = heading;
    inRows = true;
    Optional<Kind> byHeading = TableLayouts.BUILT_IN.otherKindOfHeading(heading.names());
    // A word that is not a listed kind's name may be a short name, such as cert.
    kind =
        asked
            .filter(
                named ->
                    byHeading.isEmpty() || !byHeading.get().prefix().startsWith(named.prefix()))
            .or(() -> byHeading)
            .or(() -> Optional.ofNullable(builder.pasteOptions().subject()).map(Subject::kind))
            .filter(ObjectTables::reads)
            .orElse(null);
  }

  /** Reads a row whose kind is known. */
  boolean row(PasteLine line, OcCommand command, TableSnapshots.Origin origin) {
    Map<String, String> cells = cellsOf(line);
    return cells != null && add(kind, cells, line, command, origin);
  }

  /** Reads a row with no heading. Any other row is only searched for a failure. */
  boolean otherRow(PasteLine line, OcCommand command, TableSnapshots.Origin origin) {
    if (bareRow(line, command, origin)) {
      return true;
    }
    Map<String, String> cells = cellsOf(line);
    boolean likeRow = LIKE_ROW.matcher(line.text()).matches();
    if (cells != null && likeRow) {
      Optional<String> unsettled = CellSignals.ofRow(null, cells).firstUnsettled();
      if (unsettled.isPresent()) {
        notJudged(
            line,
            "this row may show a failure, and nothing says its kind; put the command above the"
                + " table, as in $ oc get deployments");
      } else {
        builder.setAside(Unused.Reason.OTHER_KIND, "unknown", line.number());
      }
      return unsettled.isPresent() || !EvidenceDetector.isUnhealthyRow(line.text());
    }
    boolean expected =
        columns != null
            || (!command.printsObjects() && command.kind().filter(ObjectTables::reads).isPresent());
    if (likeRow
        && expected
        && ((inRows && columns != null && lacksStatus(columns)) || showsFailure(line))) {
      notJudged(line, "this row may show a failure, and its columns cannot be told apart");
      return true;
    }
    inRows = false;
    return false;
  }

  /** Whether a blank row of the table would leave its object's health in doubt. */
  private boolean lacksStatus(TableColumns heading) {
    Map<String, String> blank = new HashMap<>();
    heading.names().forEach(name -> blank.put(name, ""));
    return CellSignals.ofRow(kind, blank).firstUnsettled().isPresent();
  }

  private static boolean showsFailure(PasteLine line) {
    return Stream.of(line.text().strip().split(" ++"))
        .skip(1)
        .anyMatch(
            word ->
                UNREADY.matcher(word).matches()
                    || (Character.isUpperCase(word.charAt(0))
                        && HealthKnowledge.builtIn().isFailedState(word)));
  }

  private @Nullable Map<String, String> cellsOf(PasteLine line) {
    Map<String, String> cells = columns == null ? null : columns.split(line.text());
    // A word alone is prose, unless a table's blank cells follow it.
    boolean alone =
        !line.text().stripLeading().contains(" ")
            && !(inRows && columns != null && lacksStatus(columns));
    return cells != null
            && !alone
            && NAME.matcher(cells.getOrDefault("NAME", "")).matches()
            && cells.getOrDefault("NAMESPACE", "").matches("|" + ResourceNames.NAME)
            && (inRows || LIKE_ROW.matcher(line.text()).matches())
        ? cells
        : null;
  }

  private boolean bareRow(PasteLine line, OcCommand command, TableSnapshots.Origin origin) {
    Matcher start = BARE_START.matcher(StringUtils.normalizeSpace(line.text()));
    if (!start.matches()) {
      return false;
    }
    for (TableLayouts.PrintedKind candidate : TableLayouts.BUILT_IN.kinds()) {
      Map<String, String> cells =
          candidate.bareRow() == null ? null : candidate.bareRow().split(start.group(3));
      if (cells != null) {
        cells.put("NAME", start.group(2));
        cells.put("NAMESPACE", Objects.toString(start.group(1), command.namespace()));
        return add(candidate.asKind(), cells, line, command, origin);
      }
    }
    return false;
  }

  private boolean add(
      @Nullable Kind ofTable,
      Map<String, String> cells,
      PasteLine line,
      OcCommand command,
      TableSnapshots.Origin origin) {
    Matcher name = NAME.matcher(cells.getOrDefault("NAME", ""));
    Kind own =
        !name.matches()
            ? null
            : name.group(1) == null ? ofTable : ResourceNames.anyKind(name.group(1)).orElse(null);
    if (own == null || !reads(own)) {
      return false;
    }
    inRows = true;
    Subject subject =
        ObjectReader.subject(
            own, cells.getOrDefault("NAMESPACE", command.namespace()), name.group(2));
    ObjectRow row =
        own.info().secret()
            ? null
            : ObjectRow.of(subject, cells, builder.knowledge(), line.number());
    if (row == null
        || (own.info().isOther()
            && (row.signals().states().isEmpty()
                || !builder.kinds().wants(own, builder.entry())))) {
      builder.setAside(Unused.Reason.OTHER_KIND, own.apiName(), line.number());
    } else {
      snapshots.add(row, origin);
    }
    return true;
  }

  private void notJudged(PasteLine line, String cause) {
    builder.notUnderstood(Unused.Reason.NOT_JUDGED, line.number(), cause);
  }
}
