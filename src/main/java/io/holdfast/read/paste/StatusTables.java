package io.holdfast.read.paste;

import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of {@code oc get} for operators, ClusterVersion, pools, CSVs and extensions. */
final class StatusTables {
  private static final Pattern WORD = Pattern.compile("INSTALLED BUNDLE|\\S++");
  private static final Pattern ROW_NAME =
      Pattern.compile("(?:([\\w.]++)/)?(?!v?\\d++\\.\\d)(" + ResourceNames.NAME + ")");
  private static final Pattern EVENT = Pattern.compile("(EVENT|ADDED|MODIFIED|DELETED) ");
  private static final String STATUS = "(True|False|Unknown)";

  private static final String AGE = "(" + Age.SHAPE + "|<unknown>|<invalid>)";
  private static final String VERSION = "(?:(v?\\d\\S*+|<none>) )?";

  /** A table's columns after NAME, and how its rows read word by word. */
  private record Shape(Kind kind, List<String> columns, Pattern words) {
    Shape(Kind kind, String columns, String words) {
      this(kind, List.of(columns.split(" ", -1)), Pattern.compile(words));
    }
  }

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(
              Kind.MACHINE_CONFIG_POOL,
              "CONFIG UPDATED UPDATING DEGRADED MACHINECOUNT READYMACHINECOUNT UPDATEDMACHINECOUNT"
                  + " DEGRADEDMACHINECOUNT",
              "(?:(\\S++) )?"
                  + STATUS
                  + " "
                  + STATUS
                  + " "
                  + STATUS
                  + "(?: (\\d++) (\\d++) (\\d++) (\\d++)(?: \\S++)?)?"),
          new Shape(
              Kind.CLUSTER_OPERATOR,
              "VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE",
              VERSION + STATUS + " " + STATUS + " " + STATUS + "(?: " + AGE + "(?: (.*+))?)?"),
          new Shape(
              Kind.CLUSTER_VERSION,
              "VERSION AVAILABLE PROGRESSING SINCE STATUS",
              VERSION + STATUS + " " + STATUS + " " + AGE + "(?: (.*+))?"),
          new Shape(
              Kind.CLUSTER_EXTENSION,
              "BUNDLE VERSION INSTALLED PROGRESSING",
              "(?:(\\S++) (\\d\\S*+) )?" + STATUS + " " + STATUS + " " + Age.SHAPE),
          new Shape(
              Kind.CLUSTER_SERVICE_VERSION,
              "PHASE",
              "(?:.* )?(" + String.join("|", Names.PHASES) + ")"));

  private static final Map<String, Kind> BY_HEADING =
      Map.of(
          "UPDATING",
          Kind.MACHINE_CONFIG_POOL,
          "DISPLAY",
          Kind.CLUSTER_SERVICE_VERSION,
          "INSTALLED BUNDLE",
          Kind.CLUSTER_EXTENSION,
          "STATUS",
          Kind.CLUSTER_VERSION,
          "FAILING",
          Kind.CLUSTER_OPERATOR,
          "DEGRADED",
          Kind.CLUSTER_OPERATOR);

  private final TableSnapshots samples;

  /** The table's headings by their offsets. */
  private final NavigableMap<Integer, String> columns = new TreeMap<>();

  private @Nullable Kind kind;

  /** A name alone is an operator with no conditions if a row follows, and else perhaps a word. */
  private @Nullable PasteLine lone;

  private boolean inRows;

  StatusTables(TableSnapshots samples) {
    this.samples = samples;
  }

  void endOfTable() {
    blankLine();
    columns.clear();
    kind = null;
    samples.endOfTable();
  }

  void blankLine() {
    lone = null;
    inRows = false;
  }

  boolean line(PasteLine whole, OcCommand command) {
    // The column EVENT comes first, and the others keep their places without it.
    Matcher event = EVENT.matcher(whole.text());
    boolean ofEvent = event.lookingAt();
    PasteLine line =
        ofEvent ? whole.with(" ".repeat(event.end()) + whole.text().substring(event.end())) : whole;
    List<MatchResult> words = WORD.matcher(line.text()).results().limit(200).toList();
    if (words.isEmpty() || heading(words)) {
      return !words.isEmpty();
    }
    boolean namespaced =
        columns.containsValue("NAMESPACE")
            || (kind == null
                && words.size() > 2
                && !isCsvName(words.get(0).group())
                && isCsvName(words.get(1).group()));
    int at = Math.min(namespaced ? 1 : 0, words.size() - 1);
    Matcher name = ROW_NAME.matcher(words.get(at).group());
    Optional<Kind> prefixed =
        name.matches() && name.group(1) != null
            ? ResourceNames.kind(name.group(1))
            : Optional.empty();
    if (!name.matches() || (name.group(1) != null && prefixed.isEmpty())) {
      blankLine();
      return false;
    }
    String rest = line.text().substring(words.get(at).end()).strip().replaceAll(" ++", " ");
    for (Shape shape : SHAPES) {
      boolean expected = shape.kind().equals(prefixed.orElse(kind));
      Map<String, String> cells =
          expected || (prefixed.isEmpty() && fitsUnannounced(shape, name.group(2), rest, command))
              ? byWords(shape, rest)
              : null;
      if (cells == null && expected && !rest.isEmpty()) {
        cells = byColumns(words, line.text());
      }
      if (cells != null) {
        takeLone();
        inRows = true;
        String namespace =
            !shape.kind().equals(Kind.CLUSTER_SERVICE_VERSION)
                ? ""
                : namespaced ? words.get(0).group() : command.namespace();
        samples.add(
            new Subject(shape.kind(), namespace, name.group(2)),
            cells,
            columns.containsValue("FAILING"),
            line.number(),
            ofEvent && event.group(1).equals("DELETED")
                ? TableSnapshots.Origin.DELETION
                : command.equals(OcCommand.NONE) && !ofEvent
                    ? TableSnapshots.Origin.NOT_KNOWN
                    : ofEvent || command.mayWatch()
                        ? TableSnapshots.Origin.WATCH
                        : TableSnapshots.Origin.REQUEST);
        return true;
      }
    }
    if (rest.isEmpty() && inRows && Kind.CLUSTER_OPERATOR.equals(kind)) {
      takeLone();
      lone = line.with(name.group(2));
      if (line.text().endsWith("   ")) {
        takeLone();
      }
      return true;
    }
    blankLine();
    return false;
  }

  private void takeLone() {
    if (lone != null) {
      samples.add(
          Subject.operator(lone.text()),
          Map.of("AVAILABLE", "", "PROGRESSING", "", "DEGRADED", ""),
          false,
          lone.number(),
          TableSnapshots.Origin.REQUEST);
    }
    lone = null;
  }

  private boolean heading(List<MatchResult> words) {
    List<String> names = words.stream().map(MatchResult::group).toList();
    if (names.size() < 2
        || !List.of("NAME", "NAMESPACE", "LAST").contains(names.get(0))
        || !names.stream().allMatch(name -> name.matches("[A-Z][A-Z()/ _-]*+"))) {
      return false;
    }
    endOfTable();
    kind =
        Stream.of("UPDATING", "DISPLAY", "INSTALLED BUNDLE", "STATUS", "FAILING", "DEGRADED")
            .filter(names::contains)
            .map(BY_HEADING::get)
            .findFirst()
            .filter(
                one ->
                    one.equals(Kind.CLUSTER_SERVICE_VERSION)
                        || names.contains("PROGRESSING")
                        || (one.equals(Kind.CLUSTER_OPERATOR) && names.contains("AVAILABLE"))
                        || names.contains("UPDATED"))
            .orElse(null);
    if (kind != null) {
      words.forEach(
          word -> columns.put(word.start(), word.group().replace("INSTALLED BUNDLE", "BUNDLE")));
      inRows = true;
    }
    return kind != null || names.contains("REASON");
  }

  /** With no heading for it, a row must show its kind by its own words. */
  private static boolean fitsUnannounced(Shape shape, String name, String rest, OcCommand command) {
    return switch (shape.kind().apiName()) {
      case "MachineConfigPool" ->
          rest.startsWith("rendered-") || rest.matches(".*(?: \\d++){4}(?: \\S++)?");
      case "ClusterVersion" -> name.equals("version");
      case "ClusterServiceVersion" ->
          isCsvName(name) || command.kind().equals(Optional.of(shape.kind()));
      case "ClusterExtension" -> isCsvName(rest.replaceFirst(" .*", ""));
      default -> !name.equals("version");
    };
  }

  private static boolean isCsvName(String name) {
    return name.matches(
        "[a-z][a-z0-9-]*+[.]v?\\d++\\.\\S++|[a-z][a-z0-9-]*-v\\d++\\.\\S++|packageserver");
  }

  private static @Nullable Map<String, String> byWords(Shape shape, String rest) {
    Matcher found = shape.words().matcher(rest);
    return !found.matches()
        ? null
        : IntStream.range(0, shape.columns().size())
            .boxed()
            .collect(
                Collectors.toMap(
                    shape.columns()::get, i -> Objects.toString(found.group(i + 1), "")));
  }

  /**
   * For a row with blank cells. Null unless each word begins under a heading, and has a value that
   * fits it.
   */
  private @Nullable Map<String, String> byColumns(List<MatchResult> words, String text) {
    if (columns.isEmpty() || Kind.CLUSTER_SERVICE_VERSION.equals(kind)) {
      return null;
    }
    Map<String, String> cells = new HashMap<>();
    columns.values().forEach(column -> cells.put(column.replace("FAILING", "DEGRADED"), ""));
    // The first line of a paste often loses its indentation.
    int shift = columns.firstKey() - words.get(0).start();
    for (MatchResult word : words) {
      String column = columns.getOrDefault(word.start() + shift, "").replace("FAILING", "DEGRADED");
      if (column.equals("MESSAGE") || column.equals("STATUS")) {
        cells.put(column, text.substring(word.start()).strip());
        break;
      }
      if (column.isEmpty()
          || TableSnapshots.CONDITIONS.containsKey(column)
              == (ConditionText.status(word.group()) == null)) {
        return null;
      }
      cells.put(column, word.group());
    }
    return cells;
  }
}
