package io.holdfast.cli;

import io.holdfast.app.RuleJobs;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.text.RulesText;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.lint.Linter;
import io.holdfast.rules.load.RuleLoader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code holdfast rules} and its subcommands. */
@Command(
    name = "rules",
    description = "List, show, lint and test rules, and suggest exceptions.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Examples:",
      "  holdfast rules list",
      "  holdfast rules show co-quiet-during-mco"
    })
final class RulesCommand {
  private RulesCommand() {}

  static CommandLine create() {
    CommandLine rules = new CommandLine(new RulesCommand());
    Stream.of(new ListRules(), new Show(), new Lint(), new Test(), new Suggest())
        .forEach(rules::addSubcommand);
    return rules;
  }

  /** Which rules to look at. */
  static final class Sets {
    @Option(
        names = "--rules",
        paramLabel = "NAME|FILE|DIR",
        description = "These rules, instead of all built-in sets. Repeatable.")
    List<String> rules = new ArrayList<>();

    @Option(
        names = "--exceptions",
        paramLabel = "FILE",
        description = "Add the exceptions in this file. Repeatable.")
    List<String> exceptions = new ArrayList<>();

    RuleSet load() {
      List<String> names = rules.isEmpty() ? RuleLoader.Choice.ALL_BUILT_IN.rules() : rules;
      return RuleJobs.load(new RuleLoader.Choice(names, List.of(), exceptions, List.of(), false));
    }
  }

  @Command(
      name = "list",
      description = "List the rules.",
      footer = {
        "",
        "Examples:",
        "  holdfast rules list",
        "  holdfast rules list --rules rules.yaml"
      })
  static final class ListRules implements Subcommand {
    @Mixin Sets sets;

    @Override
    public int run(Console console) {
      RuleSet set = sets.load();
      return console.print(out -> RulesText.list(set, out)) ? ExitCode.OK : ExitCode.BAD_INPUT;
    }
  }

  @Command(
      name = "show",
      description =
          "Show what a rule means, the evidence that it needs, its source and its exceptions.",
      footer = {"", "Examples:", "  holdfast rules show co-quiet-during-mco"})
  static final class Show implements Subcommand {
    @Mixin Sets sets;

    @Parameters(paramLabel = "ID", description = "A rule, or an exception.")
    String id = "";

    @Override
    public int run(Console console) {
      RuleSet set = sets.load();
      ReportOptions options = new ReportOptions(console.screen());
      return console.print(out -> show(set, options, out)) ? ExitCode.OK : ExitCode.BAD_INPUT;
    }

    private void show(RuleSet set, ReportOptions options, Writer out) throws IOException {
      for (Exemption exception : set.exceptions()) {
        if (exception.id().equals(id) && set.rules().stream().map(Rule::id).noneMatch(id::equals)) {
          RulesText.show(exception, options, out);
          return;
        }
      }
      Rule rule = OptionValues.choose(id, set.rules(), Rule::id, "there is no rule");
      RulesText.show(rule, set, options, out);
    }
  }

  @Command(
      name = "lint",
      description =
          "Report every mistake in rule, exception and test files, and what is likely to be one.",
      footer = {
        "",
        "Exits 2 on a mistake, 1 on a warning with --strict, and else 0.",
        "",
        "Examples:",
        "  holdfast rules lint rules.yaml --strict"
      })
  static final class Lint implements Subcommand {
    @Parameters(
        paramLabel = "NAME|FILE|DIR",
        description = "What to lint (default: the built-in sets).")
    List<String> names = new ArrayList<>();

    @Option(names = "--rules", hidden = true)
    List<String> more = new ArrayList<>();

    @Option(names = "--strict", description = "Exit 1 on a warning.")
    boolean strict;

    @Override
    public int run(Console console) {
      List<String> all = Stream.concat(names.stream(), more.stream()).toList();
      Linter.LintResult found =
          RuleJobs.lint(all.isEmpty() ? RuleLoader.Choice.ALL_BUILT_IN.rules() : all);
      found.errors().forEach(error -> console.error(error.toString()));
      List<String> lines = new ArrayList<>();
      found.warnings().forEach(w -> lines.add(w.source() + ": warning: " + w.message()));
      found.notes().forEach(note -> lines.add(note.source() + ": note: " + note.message()));
      lines.replaceAll(TextEscaper::line);
      lines.add("mistakes: " + found.errors().size() + ", warnings: " + found.warnings().size());
      boolean written = console.print(lines);
      return !written || !found.errors().isEmpty()
          ? ExitCode.BAD_INPUT
          : strict && !found.warnings().isEmpty() ? ExitCode.FAILED : ExitCode.OK;
    }
  }

  @Command(
      name = "test",
      description = "Run tests of rules: short timelines with the verdicts expected.",
      footer = {
        "",
        "Exits 1 if a test fails, 2 on a mistake in a file, and else 0.",
        "",
        "Examples:",
        "  holdfast rules test rules.test.yaml"
      })
  static final class Test implements Subcommand {
    @Parameters(
        paramLabel = "FILE|DIR",
        description =
            "Test files, or folders of *.test.yaml (default: the tests of the built-in sets).")
    List<String> names = new ArrayList<>();

    @Override
    public int run(Console console) {
      List<RuleJobs.TestResult> tested = RuleJobs.test(names);
      List<RuleJobs.TestResult> failed =
          tested.stream().filter(one -> !one.mismatches().isEmpty()).toList();
      List<String> lines = new ArrayList<>();
      for (RuleJobs.TestResult one : failed) {
        lines.add("FAIL  " + TextEscaper.line(one.test().name()));
        one.mismatches().forEach(mismatch -> lines.add("      " + TextEscaper.line(mismatch)));
      }
      String total = (tested.size() - failed.size()) + " of " + tested.size() + " tests passed";
      lines.add((failed.isEmpty() ? "PASS  " : "\n") + total);
      boolean written = console.print(lines);
      return !failed.isEmpty() ? ExitCode.FAILED : written ? ExitCode.OK : ExitCode.BAD_INPUT;
    }
  }

  @Command(
      name = "suggest",
      description = "Print the narrowest exception file that covers the present failures.",
      abbreviateSynopsis = true,
      sortOptions = false,
      footer = {
        "",
        "Exits 2 on bad usage or damaged input, 3 with no evidence, 1 if an assertion fails, and"
            + " else 0.",
        "",
        "Examples:",
        "  holdfast rules suggest job-artifacts/ > exceptions.yaml"
      })
  static final class Suggest implements Subcommand {
    @Mixin RuleOptions rules;
    @Mixin SubjectOption subjects;
    @Mixin InputOptions input;

    @Override
    public int run(Console console) {
      RuleJobs.Suggestion found =
          RuleJobs.suggest(
              input.inputs(console),
              rules.choice(),
              input.selection(rules.only, rules.skip, subjects.globs));
      console.printDamage(found.recording());
      found.notExceptable().stream()
          .map(result -> result.rule().id())
          .distinct()
          .forEach(id -> console.error(id + " fails, and an assertion takes no exception"));
      if (found.recording().subjects().isEmpty() && !found.recording().isDamaged()) {
        console.error("the inputs hold no evidence");
        return ExitCode.CANNOT_TELL;
      }
      boolean written =
          console.print(out -> RulesText.exceptionFile(console.shown(found.exceptions()), out));
      return !written || found.recording().isDamaged()
          ? ExitCode.BAD_INPUT
          : found.notExceptable().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }
  }
}
