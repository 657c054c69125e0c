package io.holdfast.read.paste;

import io.holdfast.timeline.BuiltInData;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The content of {@code invariants/knowledge/tables.yaml}, which explains each field. */
record TableLayouts(
    List<Heading> headings,
    List<Layout> rows,
    Map<String, String> conditions,
    Map<String, String> details) {
  static final Pattern CSV_NAME =
      Pattern.compile(
          "(?:[a-z][a-z0-9-]*+[.]v?\\d++\\.\\S++|[a-z][a-z0-9-]*-v\\d++\\.\\S++|packageserver)");
  static final TableLayouts BUILT_IN = BuiltInData.read("tables.yaml", TableLayouts.class);

  record Heading(String column, String kind, @Nullable List<String> withAnyOf) {}

  record Layout(
      String kind,
      List<String> columns,
      Regex cells,
      @Nullable Regex ifName,
      @Nullable Regex ifCells,
      boolean ifCommand) {
    /** Whether a row with no heading can be of this kind. */
    boolean recognises(String name, String rest, OcCommand command) {
      return (ifCommand && command.kind().equals(Kind.named(kind)))
          || ((ifName == null || ifName.pattern.matcher(name).matches())
              && (ifCells == null || ifCells.pattern.matcher(rest).matches()));
    }

    /** Returns the cells by column, or null if the row after its name does not fit. */
    @Nullable Map<String, String> split(String rest) {
      Matcher found = cells.pattern.matcher(rest);
      if (!found.matches()) {
        return null;
      }
      Map<String, String> byColumn = new HashMap<>();
      for (int i = 0; i < columns.size(); i++) {
        byColumn.put(columns.get(i), Objects.toString(found.group(i + 1), ""));
      }
      return byColumn;
    }
  }

  static final class Regex {
    private final Pattern pattern;

    Regex(String template) {
      pattern =
          Pattern.compile(
              template
                  .replace("{status}", "(?:True|False|Unknown)")
                  .replace("{age}", Age.SHAPE)
                  .replace("{phase}", "(?:" + String.join("|", Names.PHASES) + ")")
                  .replace("{csvName}", CSV_NAME.pattern()));
    }
  }

  Optional<Kind> kindOfHeading(List<String> columns) {
    return headings.stream()
        .filter(heading -> columns.contains(heading.column))
        .findFirst()
        .filter(
            heading ->
                heading.withAnyOf == null || !Collections.disjoint(heading.withAnyOf, columns))
        .flatMap(heading -> Kind.named(heading.kind));
  }
}
