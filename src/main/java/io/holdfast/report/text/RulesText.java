package io.holdfast.report.text;

import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Signals;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rules, exceptions and what the tools on them find, for people. */
public final class RulesText {
  private RulesText() {}

  public static void list(RuleSet set, Writer out) throws IOException {
    int width = set.rules().stream().mapToInt(rule -> rule.id().length()).max().orElse(1);
    String file = null;
    for (Rule rule : set.rules()) {
      if (!rule.source().path().equals(file)) {
        out.write((file == null ? "" : "\n") + TextEscaper.line(rule.source().path()) + "\n");
        file = rule.source().path();
      }
      long exceptions = exceptions(rule, set).size();
      out.write(
          String.format(
                      Locale.ROOT,
                      "  %-" + width + "s  %-7s  %s",
                      rule.id(),
                      rule.cases().get(0).severity().label(),
                      TextEscaper.line(rule.title()))
                  .stripTrailing()
              + (exceptions == 0 ? "" : " (" + Phrases.count(exceptions, "exception") + ")")
              + "\n");
    }
  }

  public static void show(Rule rule, RuleSet set, ReportOptions style, Writer out)
      throws IOException {
    List<Outline.Section> sections = new ArrayList<>();
    sections.add(
        new Outline.Section(
            "",
            Stream.of(
                    Map.entry("Why", rule.why()),
                    Map.entry("Based on", rule.basedOn()),
                    Map.entry("Source", rule.source().toString()))
                .filter(line -> !line.getValue().isEmpty())
                .toList()));
    for (int i = 0; i < rule.cases().size(); i++) {
      sections.add(
          new Outline.Section(
              rule.cases().size() == 1 ? "Rule" : "Case " + (i + 1),
              RuleText.keys(rule.cases().get(i))));
    }
    List<Expr> parts =
        rule.cases().stream().flatMap(Rule.Case::expressions).flatMap(Expr::all).toList();
    List<Map.Entry<String, String>> windows =
        parts.stream()
            .filter(Expr.Latch.class::isInstance)
            .map(Expr.Latch.class::cast)
            .map(
                latch ->
                    Map.entry(
                        latch.name(),
                        "from "
                            + RuleText.of(latch.from())
                            + " until "
                            + RuleText.of(latch.until())))
            .distinct()
            .toList();
    if (!windows.isEmpty()) {
      sections.add(new Outline.Section("Windows", windows));
    }
    sections.add(
        new Outline.Section(
            "Evidence",
            parts.stream()
                .flatMap(part -> Signals.evidence(part).stream())
                .distinct()
                .map(text -> Map.entry("needs", text))
                .toList()));
    List<Exemption> exceptions = exceptions(rule, set);
    if (exceptions.isEmpty()) {
      sections.add(new Outline.Section("No exceptions", List.of()));
    }
    exceptions.forEach(
        exception ->
            sections.add(new Outline.Section("Exception " + exception.id(), lines(exception))));
    new Outline(rule.id(), rule.title(), sections).writeText(style, out);
  }

  public static void show(Exemption exception, ReportOptions style, Writer out) throws IOException {
    new Outline(
            exception.id(),
            RuleText.globs("an exception to ", exception.rules()),
            List.of(new Outline.Section("", lines(exception))))
        .writeText(style, out);
  }

  /** A file for {@code --exceptions}. */
  public static void exceptionFile(List<Exemption> exceptions, Writer out) throws IOException {
    out.write(
        "# Suggested by holdfast. Each entry hides a fault: give it a ticket and a date in"
            + " 'expires'.\n"
            + "version: 1\n"
            + "exceptions:"
            + (exceptions.isEmpty() ? " []" : "")
            + "\n");
    for (Exemption exception : exceptions) {
      out.write(
          "- id: "
              + quoted(exception.id())
              + "\n  why: "
              + quoted(exception.why())
              + "\n  rules: ["
              + quoted(RuleText.globs("", exception.rules()))
              + "]\n  subjects: ["
              + quoted(RuleText.globs("", exception.subjects()))
              + "]\n");
      for (Map.Entry<String, String> key : RuleText.keys(exception)) {
        out.write("  " + key.getKey() + ": " + quoted(key.getValue()) + "\n");
      }
    }
  }

  private static String quoted(String text) {
    if (text.matches("(?!(?i:null)$)\\w[\\w./=|-]*+( [\\w./=|-]++)*+")) {
      return text;
    }
    return text.replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .codePoints()
        .mapToObj(
            point ->
                TextEscaper.isUnsafe(point)
                    ? String.format(Locale.ROOT, "\\U%08x", point)
                    : Character.toString(point))
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static List<Exemption> exceptions(Rule rule, RuleSet set) {
    return set.exceptions().stream()
        .filter(exception -> Glob.anyMatches(exception.rules(), rule.id()))
        .toList();
  }

  private static List<Map.Entry<String, String>> lines(Exemption exception) {
    return Stream.of(
            Stream.of(
                Map.entry(
                    "subjects",
                    exception.subjects().isEmpty()
                        ? "all"
                        : RuleText.globs("", exception.subjects()))),
            RuleText.keys(exception).stream()
                .map(
                    key ->
                        Map.entry(
                            key.getKey(), key.getValue().isEmpty() ? "(empty)" : key.getValue())),
            Stream.of(
                Map.entry("why", exception.why()),
                Map.entry("source", exception.source().toString())))
        .flatMap(lines -> lines)
        .filter(line -> !line.getValue().isEmpty())
        .toList();
  }
}
