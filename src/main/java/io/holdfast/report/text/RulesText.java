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
import io.holdfast.timeline.SignalDefinition;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text output of the commands that list, show and suggest rules and exceptions. */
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
      String severity = rule.cases().get(0).severity().label();
      String row =
          ("  %-" + width + "s  %-7s  %s")
              .formatted(rule.id(), severity, TextEscaper.line(rule.title()));
      String count = exceptions == 0 ? "" : " (" + Phrases.count(exceptions, "exception") + ")";
      out.write(row.stripTrailing() + count + "\n");
    }
  }

  public static void show(Rule rule, RuleSet set, ReportOptions options, Writer out)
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
      String heading = rule.cases().size() == 1 ? "Rule" : "Case " + (i + 1);
      sections.add(new Outline.Section(heading, RuleText.keys(rule.cases().get(i))));
    }

    Set<Map.Entry<String, String>> windows = new LinkedHashSet<>();
    Set<Map.Entry<String, String>> groups = new LinkedHashSet<>();
    Set<Map.Entry<String, String>> needs = new LinkedHashSet<>();
    for (Expr part :
        rule.cases().stream().flatMap(Rule.Case::expressions).flatMap(Expr::all).toList()) {
      if (part instanceof Expr.Latch latch) {
        String text = "from " + RuleText.of(latch.from()) + " until " + RuleText.of(latch.until());
        windows.add(Map.entry(latch.name(), text));
      } else if (part instanceof Expr.Count count && count.group() != null) {
        groups.add(Map.entry(count.group().name(), RuleText.of(count.group().selector())));
      } else if (part instanceof Expr.OfSignal test) {
        needs.add(Map.entry("needs", SignalDefinition.of(test.signal()).evidence()));
      } else if (part instanceof Expr.InWindow window) {
        needs.add(Map.entry("needs", SignalDefinition.window(window.name()).evidence()));
      } else if (part instanceof Expr.OfFact fact) {
        needs.add(Map.entry("needs", "the fact " + fact.key() + ", from the inputs or --fact"));
      }
    }
    if (!groups.isEmpty()) {
      sections.add(new Outline.Section("Groups", List.copyOf(groups)));
    }
    if (!windows.isEmpty()) {
      sections.add(new Outline.Section("Windows", List.copyOf(windows)));
    }
    sections.add(new Outline.Section("Evidence", List.copyOf(needs)));
    List<Exemption> exceptions = exceptions(rule, set);
    if (exceptions.isEmpty()) {
      sections.add(new Outline.Section("No exceptions", List.of()));
    }
    exceptions.forEach(
        exception ->
            sections.add(new Outline.Section("Exception " + exception.id(), lines(exception))));
    new Outline(rule.id(), rule.title(), sections).writeText(options, out);
  }

  public static void show(Exemption exception, ReportOptions options, Writer out)
      throws IOException {
    new Outline(
            exception.id(),
            RuleText.globs("an exception to ", exception.rules()),
            List.of(new Outline.Section("", lines(exception))))
        .writeText(options, out);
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
      out.write("- id: " + quoted(exception.id()) + "\n");
      out.write("  why: " + quoted(exception.why()) + "\n");
      out.write("  rules: [" + quoted(RuleText.globs("", exception.rules())) + "]\n");
      out.write(
          exception.subjects().stream()
              .map(subject -> quoted(subject.text()))
              .collect(Collectors.joining(", ", "  subjects: [", "]\n")));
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
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    List<Glob> subjects = exception.subjects();
    lines.add(Map.entry("subjects", subjects.isEmpty() ? "all" : RuleText.globs("", subjects)));
    for (Map.Entry<String, String> key : RuleText.keys(exception)) {
      lines.add(key.getValue().isEmpty() ? Map.entry(key.getKey(), "(empty)") : key);
    }
    lines.add(Map.entry("why", exception.why()));
    lines.add(Map.entry("source", exception.source().toString()));
    lines.removeIf(line -> line.getValue().isEmpty());
    return lines;
  }
}
