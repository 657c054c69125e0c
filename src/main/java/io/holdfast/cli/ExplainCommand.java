package io.holdfast.cli;

import io.holdfast.app.Jobs;
import io.holdfast.explain.Explanation;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.prose.ReportOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code holdfast explain}. */
@Command(
    name = "explain",
    description = "Tell what is broken or holds up an upgrade, why, and what to do next.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Exits 2 on bad usage or damaged input, 3 if the inputs hold no evidence, and else 0.",
      "",
      "Examples:",
      "  holdfast explain must-gather.tar.gz",
      "  holdfast explain --cluster-now",
      "  oc get clusterversion,clusteroperator,mcp,node -o yaml | holdfast explain -"
    })
final class ExplainCommand implements Subcommand {
  @Mixin InputOptions input;
  @Mixin DeclarationOption declarations;
  @Mixin ClusterNowOption clusterNow;
  @Mixin CausesOption causes;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What standard output gets: text (default), markdown, html or json.")
  String format = "text";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .txt, .md, .html or .json file. Repeatable.")
  List<Path> reports = new ArrayList<>();

  @Override
  public int run(Console console) {
    Output<Explanation> output =
        new Output<>(console, ReportFormat.ofExplain(), format, reports, input.arguments);
    Explanation explanation =
        Jobs.explain(
            clusterNow.inputs(input, console, () -> Jobs.rulesToExplain(declarations.files), true),
            declarations.files,
            input.selection(List.of(), List.of(), List.of()),
            causes.load());
    int code =
        explanation.recording().isDamaged()
            ? ExitCode.BAD_INPUT
            : explanation.recording().subjects().isEmpty() && explanation.causes().isEmpty()
                ? ExitCode.CANNOT_TELL
                : ExitCode.OK;
    return output.write(
        explanation,
        explanation.recording(),
        input.showInputs,
        new ReportOptions(console.screen()),
        code);
  }
}
