package io.holdfast.cli;

import io.holdfast.app.Inputs;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.judge.Selection;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.redact.Redactor;
import io.holdfast.source.Limit;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Progress;
import io.holdfast.source.RemoteRuns;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Subject;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs, what the user adds to them, and the part of them to look at. */
final class InputOptions {
  static final String REDACT = "--redact";

  private static final int FIRST_YEAR = 1973;
  private static final int LAST_YEAR = 2107;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,6})([KMGT])(?:i?B)?|(\\d{1,18})");

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders, archives or Prow links. '-' is standard input.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--phase",
      paramLabel = "N",
      description = "Only the Nth monitored window, counting from 1.")
  @Nullable Integer monitorRun;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only from this time, such as 2026-03-01T10:00:00Z.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Only up to this time, which becomes the capture.")
  @Nullable String until;

  @Option(
      names = "--fact",
      paramLabel = "KEY=VALUE",
      description = "State a fact, such as topology=SingleReplica. Repeatable.")
  Map<String, String> facts = new LinkedHashMap<>();

  @Option(
      names = "--assume-upgrade",
      description = "Take the whole recording for an upgrade, if it records none.")
  boolean assumeUpgrade;

  @Option(
      names = "--year",
      paramLabel = "YEAR",
      description = "The year in which lines that have none begin.")
  @Nullable Integer year;

  @Option(
      names = "--captured-at",
      paramLabel = "TIME",
      description = "When the snapshots were taken.")
  @Nullable String capturedAt;

  @Option(
      names = "--no-assume",
      description = "Do not take a condition with no recorded change to be normal.")
  boolean noAssume;

  @Option(
      names = "--as",
      paramLabel = "SUBJECT",
      description = "What a pasted status with no name is of: dns, or clusterextension/argocd.")
  @Nullable String as;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      description = "How to read a date such as 01/02/2026 in a table.")
  @Nullable String dateOrder;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description =
          "Which cluster of a dump that holds several: management, hosted, a name or an id.")
  @Nullable String cluster;

  @Option(
      names = "--limit",
      paramLabel = "NAME=N",
      description = "Move a limit, such as total-size=100G. Repeatable.")
  Map<String, String> limits = new LinkedHashMap<>();

  @Option(names = "--show-inputs", description = "List what became of each file. Not for fleet.")
  boolean showInputs;

  /** {@link Main} acts on it, for everything that a command prints. */
  @Option(
      names = REDACT,
      description = "Replace host, node and cluster names, addresses, ids and tokens by stand-ins.")
  boolean redact;

  @Mixin LinkOptions link = new LinkOptions();

  Inputs inputs(Console console) {
    return inputs(
        arguments,
        console.in(),
        console.progress(ProgressBar.Unit.BYTES),
        link.links(console, limitTracker(), true),
        console.redactor());
  }

  /** For one run of many, which shows no progress of its own. */
  Inputs inputs(String run, Console console) {
    if (showInputs) {
      throw new BadInputException(
          "--show-inputs is for one run; give that run to 'holdfast check'");
    }
    return inputs(
        List.of(run),
        InputStream.nullInputStream(),
        Progress.SILENT,
        link.links(console, limitTracker(), false),
        console.redactor());
  }

  private Inputs inputs(
      List<String> paths,
      InputStream in,
      Progress progress,
      RemoteRuns links,
      @Nullable Redactor redactor) {
    if (year != null && (year < FIRST_YEAR || year > LAST_YEAR)) {
      throw new BadInputException("--year: " + year + " is not a year such as 2026");
    }
    return new Inputs(
        new Sources(paths, in, limitTracker(), progress, links),
        cluster,
        new UserOverrides(
            facts, assumeUpgrade, year, OptionValues.time("--captured-at", capturedAt)),
        pasteOptions(),
        !noAssume,
        showInputs,
        redactor);
  }

  private PasteOptions pasteOptions() {
    if (dateOrder != null && !List.of("dmy", "mdy").contains(dateOrder)) {
      throw new BadInputException("--date-order: '" + dateOrder + "' is neither dmy nor mdy");
    }
    Subject subject = as == null ? null : ResourceNames.subject(as).orElse(null);
    if (as != null && subject == null) {
      throw new BadInputException(
          "--as: '" + as + "' is not a subject such as clusteroperator/dns");
    }
    return new PasteOptions(subject, dateOrder == null ? null : dateOrder.equals("dmy"));
  }

  private LimitTracker limitTracker() {
    Map<Limit, Long> overrides = new EnumMap<>(Limit.class);
    for (Map.Entry<String, String> entry : limits.entrySet()) {
      Limit limit =
          OptionValues.choose(
              entry.getKey(), List.of(Limit.values()), Limit::label, "--limit: there is no limit");
      overrides.put(limit, parseSize(entry.getValue()));
    }
    return new LimitTracker(overrides);
  }

  private static long parseSize(String value) {
    Matcher size = SIZE.matcher(value);
    if (!size.matches()) {
      throw new BadInputException("--limit: '" + value + "' is not a number such as 10 or 8G");
    }
    return size.group(3) != null
        ? Long.parseLong(size.group(3))
        : Long.parseLong(size.group(1)) << (10 + 10 * "KMGT".indexOf(size.group(2)));
  }

  Selection selection(List<String> only, List<String> skip, List<String> subjects) {
    Instant from = OptionValues.time("--since", since);
    Instant to = OptionValues.time("--until", until);
    if (from != null && to != null && from.isAfter(to)) {
      throw new BadInputException("--since " + since + " is after --until " + until);
    }
    return new Selection(
        OptionValues.globs(only),
        OptionValues.globs(skip),
        OptionValues.globs(subjects),
        monitorRun,
        from,
        to);
  }
}
