package io.holdfast.read.paste;

import io.holdfast.timeline.BuiltInData;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The content of {@code invariants/knowledge/tables.yaml}, which explains each field. */
record TableLayouts(
    List<Heading> headings,
    List<Layout> rows,
    Map<String, String> conditions,
    Map<String, String> details,
    List<String> longHeadings,
    List<Reading> columns,
    List<PrintedKind> kinds) {
  static final Pattern CSV_NAME =
      Pattern.compile(
          "(?:[a-z][a-z0-9-]*+[.]v?\\d++\\.\\S++|[a-z][a-z0-9-]*-v\\d++\\.\\S++|packageserver)");
  static final TableLayouts BUILT_IN = BuiltInData.read("tables.yaml", TableLayouts.class);

  record Heading(String column, String kind, List<String> withAnyOf, List<String> certainWith) {}

  record Reading(Regex from, @Nullable Regex is, Map<String, String> set, boolean sinceCreation) {}

  record PrintedKind(
      String kind,
      List<String> heading,
      @Nullable Layout bareRow,
      @Nullable Regex described,
      @Nullable Regex conditions,
      List<Reading> readings) {
    PrintedKind {
      heading = BuiltInData.orEmpty(heading);
      readings = BuiltInData.orEmpty(readings);
    }

    Kind asKind() {
      return Kind.parse(kind).orElseThrow();
    }
  }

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
      Map<String, String> byColumn = new LinkedHashMap<>();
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

    Matcher matcher(String text) {
      return pattern.matcher(text);
    }
  }

  /** One of OpenShift's own kinds. {@code askedForOther} is whether the command names another. */
  Optional<Kind> kindOfHeading(List<String> names, boolean askedForOther) {
    return headings.stream()
        .filter(
            heading ->
                names.contains(heading.column) && !Collections.disjoint(heading.withAnyOf, names))
        .findFirst()
        .filter(heading -> !askedForOther || names.containsAll(heading.certainWith))
        .flatMap(heading -> Kind.named(heading.kind));
  }

  Optional<Kind> otherKindOfHeading(List<String> names) {
    return kinds.stream()
        .filter(one -> !one.heading.isEmpty() && names.containsAll(one.heading))
        .max(Comparator.comparingInt(one -> one.heading.size()))
        .map(PrintedKind::asKind);
  }

  /** The first kind whose expression of this sort matches one of the texts. */
  Optional<Kind> kindMatching(Function<PrintedKind, @Nullable Regex> sort, List<String> texts) {
    for (PrintedKind one : kinds) {
      Regex regex = sort.apply(one);
      if (regex != null && texts.stream().anyMatch(text -> regex.matcher(text).matches())) {
        return Optional.of(one.asKind());
      }
    }
    return Optional.empty();
  }

  List<Reading> readingsOf(Kind kind) {
    return kinds.stream()
        .filter(one -> one.asKind().equals(kind))
        .findFirst()
        .map(PrintedKind::readings)
        .orElse(List.of());
  }
}
