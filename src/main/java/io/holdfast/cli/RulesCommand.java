package io.holdfast.cli;

import io.holdfast.app.RuleJobs;
import io.holdfast.evidence.Warning;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.text.RulesText;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.lint.Linter;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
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

  static CommandLine create(Console console) {
    return new CommandLine(new RulesCommand())
        .addSubcommand(new ListRules(console))
        .addSubcommand(new Show(console))
        .addSubcommand(new Lint(console))
        .addSubcommand(new Test(console))
        .addSubcommand(new Suggest(console));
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
      return RuleJobs.load(
          new RuleLoader.Choice(
              rules.isEmpty() ? RuleLoader.Choice.ALL_BUILT_IN.rules() : rules,
              List.of(),
              exceptions,
              List.of(),
              false));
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
  static final class ListRules implements IntSupplier {
    private final Console console;

    @Mixin Sets sets;

    ListRules(Console console) {
      this.console = console;
    }

    @Override
    public int getAsInt() {
      RuleSet set = sets.load();
      return console.print(out -> RulesText.list(set, out)) ? ExitCode.OK : ExitCode.BAD_INPUT;
    }
  }

  @Command(
      name = "show",
      description =
          "Show what a rule means, the evidence that it needs, its source and its exceptions.",
      footer = {"", "Examples:", "  holdfast rules show co-quiet-during-mco"})
  static final class Show implements IntSupplier {
    private final Console console;

    @Mixin Sets sets;

    @Parameters(paramLabel = "ID", description = "A rule, or an exception.")
    String id = "";

    Show(Console console) {
      this.console = console;
    }

    @Override
    public int getAsInt() {
      RuleSet set = sets.load();
      ReportOptions style = new ReportOptions(console.screen());
      Console.Text text =
          set.rules().stream()
              .filter(rule -> rule.id().equals(id))
              .<Console.Text>map(rule -> out -> RulesText.show(rule, set, style, out))
              .findFirst()
              .or(
                  () ->
                      set.exceptions().stream()
                          .filter(one -> one.id().equals(id))
                          .<Console.Text>map(one -> out -> RulesText.show(one, style, out))
                          .findFirst())
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "there is no rule '"
                              + id
                              + "'"
                              + Spelling.hint(id, set.rules().stream().map(Rule::id).toList())));
      return console.print(text) ? ExitCode.OK : ExitCode.BAD_INPUT;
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
  static final class Lint implements IntSupplier {
    private final Console console;

    @Parameters(
        paramLabel = "NAME|FILE|DIR",
        description = "What to lint (default: the built-in sets).")
    List<String> names = new ArrayList<>();

    @Option(names = "--rules", hidden = true)
    List<String> more = new ArrayList<>();

    @Option(names = "--strict", description = "Exit 1 on a warning.")
    boolean strict;

    Lint(Console console) {
      this.console = console;
    }

    @Override
    public int getAsInt() {
      List<String> all = Stream.concat(names.stream(), more.stream()).toList();
      Linter.LintResult found =
          RuleJobs.lint(all.isEmpty() ? RuleLoader.Choice.ALL_BUILT_IN.rules() : all);
      found.errors().forEach(error -> console.error(error.toString()));
      boolean written =
          console.print(
              out -> {
                for (Warning warning : found.warnings()) {
                  out.write(
                      TextEscaper.line(warning.source() + ": warning: " + warning.message())
                          + "\n");
                }
                out.write(
                    "mistakes: "
                        + found.errors().size()
                        + ", warnings: "
                        + found.warnings().size()
                        + "\n");
              });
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
  static final class Test implements IntSupplier {
    private final Console console;

    @Parameters(
        paramLabel = "FILE|DIR",
        description =
            "Test files, or folders of *.test.yaml (default: the tests of the built-in sets).")
    List<String> names = new ArrayList<>();

    Test(Console console) {
      this.console = console;
    }

    @Override
    public int getAsInt() {
      List<RuleJobs.Tested> tested = RuleJobs.test(names);
      List<RuleJobs.Tested> failed =
          tested.stream().filter(one -> !one.mismatches().isEmpty()).toList();
      boolean written =
          console.print(
              out -> {
                for (RuleJobs.Tested one : failed) {
                  out.write("FAIL  " + TextEscaper.line(one.test().name()) + "\n");
                  for (String mismatch : one.mismatches()) {
                    out.write("      " + TextEscaper.line(mismatch) + "\n");
                  }
                }
                out.write(
                    (failed.isEmpty() ? "PASS  " : "\n")
                        + (tested.size() - failed.size())
                        + " of "
                        + tested.size()
                        + " tests passed\n");
              });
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
  static final class Suggest implements IntSupplier {
    private final Console console;

    @Mixin RuleOptions rules;
    @Mixin SubjectOption subjects;
    @Mixin InputOptions input;

    Suggest(Console console) {
      this.console = console;
    }

    @Override
    public int getAsInt() {
      RuleJobs.Suggestion found =
          RuleJobs.suggest(
              input.inputs(console),
              rules.choice(),
              input.narrowing(rules.only, rules.skip, subjects.globs));
      console.damage(found.recording());
      found.left().stream()
          .map(result -> result.rule().id())
          .distinct()
          .forEach(id -> console.error(id + " fails, and an assertion takes no exception"));
      if (found.recording().subjects().isEmpty() && !found.recording().isDamaged()) {
        console.error("the inputs hold no evidence");
        return ExitCode.CANNOT_TELL;
      }
      boolean written = console.print(out -> RulesText.exceptionFile(found.exceptions(), out));
      return !written || found.recording().isDamaged()
          ? ExitCode.BAD_INPUT
          : found.left().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }
  }
}
