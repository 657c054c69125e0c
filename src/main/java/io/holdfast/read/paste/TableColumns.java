package io.holdfast.read.paste;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The heading of a table of any kind, which splits its rows into cells. */
record TableColumns(List<String> names, List<Integer> starts) {
  private static final Pattern START =
      Pattern.compile(" *+(?:NAMESPACE ++)?NAME ++[A-Z][A-Z0-9()/%. _-]*+");
  private static final Pattern SPACED_CELL = Pattern.compile("\\S++(?: \\S++)*+");
  private static final Pattern WORD =
      Pattern.compile(
          String.join("|", TableLayouts.BUILT_IN.longHeadings()) + "|\\d++ \\(\\S++ ago\\)|\\S++");
  private static final Pattern AGE = Pattern.compile(Age.SHAPE + "|<unknown>|<invalid>");
  private static final List<String> FREE_TEXT = List.of("MESSAGE", "DISPLAY", "STATUS");
  private static final int MOST = 200;

  /** Null if the line is no heading. */
  static @Nullable TableColumns of(String line) {
    if (!START.matcher(line).matches()) {
      return null;
    }
    List<MatchResult> found = cellsOf(line.strip().contains("NAME  ") ? SPACED_CELL : WORD, line);
    return new TableColumns(
        found.stream().map(MatchResult::group).toList(),
        found.stream().map(MatchResult::start).toList());
  }

  /**
   * Returns the cells by column, or null if the line does not fit. A watch and an editor both move
   * cells from their places.
   */
  @Nullable Map<String, String> split(String line) {
    List<MatchResult> spaced = cellsOf(SPACED_CELL, line);
    return Stream.<Supplier<List<String>>>of(
            () -> spaced.stream().map(MatchResult::group).toList(),
            () -> byPosition(spaced),
            () -> byWords(line))
        .map(Supplier::get)
        .filter(this::fits)
        .findFirst()
        .map(this::byColumn)
        .orElse(null);
  }

  private boolean fits(List<String> cells) {
    return cells.size() == names.size()
        && (!names.contains("AGE") || AGE.matcher(cells.get(names.indexOf("AGE"))).matches());
  }

  /** Only this can tell which cells are blank. */
  private List<String> byPosition(List<MatchResult> spaced) {
    List<String> cells = new ArrayList<>(Collections.nCopies(names.size(), ""));
    for (MatchResult cell : spaced) { // The first line of a paste often loses its indentation.
      int column = starts.indexOf(cell.start() - spaced.get(0).start() + starts.get(0));
      if (column < 0) {
        return List.of();
      }
      cells.set(column, cell.group());
    }
    return cells;
  }

  /** Words beyond the number of columns belong to the column that may hold a sentence. */
  private List<String> byWords(String line) {
    List<String> words =
        new ArrayList<>(cellsOf(WORD, line).stream().map(MatchResult::group).toList());
    int free =
        FREE_TEXT.stream().filter(names::contains).findFirst().map(names::indexOf).orElse(-1);
    if (free >= 0 && words.size() > names.size()) {
      List<String> sentence = words.subList(free, free + words.size() - names.size() + 1);
      String joined = String.join(" ", sentence);
      sentence.clear();
      words.add(free, joined);
    }
    // With no age to check, only a digit or a status tells a row from a sentence.
    return names.contains("AGE")
            || line.strip().contains("  ")
            || line.matches(".*(\\d|\\b[A-Z]).*")
        ? words
        : List.of();
  }

  private Map<String, String> byColumn(List<String> cells) {
    Map<String, String> byColumn = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      byColumn.put(names.get(i), cells.get(i));
    }
    return byColumn;
  }

  private static List<MatchResult> cellsOf(Pattern cell, String line) {
    return cell.matcher(line).results().limit(MOST).toList();
  }
}
