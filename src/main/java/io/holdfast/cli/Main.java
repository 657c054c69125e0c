package io.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.read.core.CountedList;
import io.holdfast.report.prose.Terminal;
import io.holdfast.rules.load.BuiltIn;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code holdfast} command. */
@Command(
    name = "holdfast",
    description = "Tells whether an OpenShift cluster upgrade behaved, from its recordings.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Examples:",
      "  holdfast check path/to/job-artifacts",
      "  holdfast explain must-gather.tar.gz",
      "  holdfast check --help"
    })
public final class Main {
  private static final List<String> COMMANDS =
      List.of("check", "watch", "timeline", "explain", "replay", "fleet", "rules");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a crash.")
  boolean debug;

  private Main() {}

  /** Sets up the process. Call it once, before the first command. */
  static void prepare() {
    BuiltIn.loadAhead();
    // picocli would load a dozen classes to convert types that no option has.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    // By default Java does not send the password in HTTPS_PROXY to that proxy.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  public static void main(String[] args) {
    int code = ExitCode.INTERNAL_ERROR;
    try {
      code = runInProcess(args);
    } catch (RuntimeException | Error e) {
      System.err.print("holdfast: cannot run: ");
      System.err.println(e);
    } finally {
      // Whatever failed, Java's own code 1 must not be the answer.
      System.exit(Launcher.processCode(code));
    }
  }

  private static int runInProcess(String[] args) {
    Launcher.stopWhenItEnds();
    prepare();
    // The launcher reports which streams are terminals. Java cannot test one stream alone.
    boolean terminal = Boolean.getBoolean("holdfast.terminal");
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    int columns = Integer.getInteger("holdfast.columns", 0);
    Terminal screen = Console.screen(terminal, columns, System.getenv());
    boolean errIsTerminal = Boolean.getBoolean("holdfast.errorTerminal");
    return run(new Console(System.in, out, err, screen, errIsTerminal, System.getenv()), args);
  }

  /** Runs one command and returns its exit code. */
  public static int run(Console streams, String... args) {
    Main main = new Main();
    // This is decided before the options are parsed, since an error in them may quote a name.
    Console console = asksToRedact(args) ? streams.redacting() : streams;
    try {
      return main.execute(console, streams, args);
    } catch (BadInputException e) {
      e.problems().forEach(console::error);
      return ExitCode.BAD_INPUT;
    } catch (ParameterException e) {
      console.error(usageError(e));
      return ExitCode.BAD_INPUT;
    } catch (RuntimeException | Error e) {
      console.error(ownFailure(e));
      if (main.debug) {
        console.printToErr(ExceptionUtils.getStackTrace(e));
      }
      return ExitCode.INTERNAL_ERROR;
    }
  }

  private static String ownFailure(Throwable failure) {
    if (failure instanceof OutOfMemoryError || failure instanceof CountedList.HeapExhaustedError) {
      // The size shows whether the user's own -Xmx took effect.
      return "out of memory in a heap of about "
          + Runtime.getRuntime().maxMemory() / (1024 * 1024)
          + " MiB; set a larger one, as with JAVA_OPTS=-Xmx4g";
    }
    String advice =
        failure instanceof LinkageError
            ? "; if holdfast's files or Java's are damaged, install them again"
            : "";
    return "internal error: " + failure + " (--debug shows where)" + advice;
  }

  private static boolean asksToRedact(String... args) {
    for (String arg : args) {
      if (arg.equals("--")) {
        return false;
      }
      if (arg.equals(InputOptions.REDACT) || arg.startsWith(InputOptions.REDACT + "=")) {
        return true;
      }
    }
    return false;
  }

  /** All commands, for the man pages and the shell completion. */
  static CommandLine allCommands() {
    return new Main().commands("");
  }

  /** Building a command takes time, so if one is asked for by name, the others are left out. */
  private CommandLine commands(String asked) {
    CommandLine line = new CommandLine(this);
    for (String name : COMMANDS.contains(asked) ? List.of(asked) : COMMANDS) {
      line.addSubcommand(
          switch (name) {
            case "check" -> new CheckCommand();
            case "watch" -> WatchCommand.create();
            case "timeline" -> new TimelineCommand();
            case "explain" -> new ExplainCommand();
            case "replay" -> new ReplayCommand();
            case "fleet" -> new FleetCommand();
            default -> RulesCommand.create();
          });
    }
    return line;
  }

  /** {@code streams} is the console without redaction. */
  private int execute(Console console, Console streams, String... args) {
    Optional<CheckCommand> plain = CheckCommand.parseSimple(args);
    if (plain.isPresent()) {
      return plain.get().run(console);
    }
    CommandLine line = commands(args.length == 0 ? "" : args[0]);
    String release = Main.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("holdfast " + Objects.toString(release, "(unpackaged)"));
    line.setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true))
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(console.screen().colour() ? Ansi.ON : Ansi.OFF));
    CommandLine.ParseResult parsed = line.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitCode.OK;
    }
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    if (last.getCommand() instanceof Subcommand command) {
      // The word may also be an argument of the command that `watch` runs.
      boolean redact = last.getParseResult().matchedOptionValue(InputOptions.REDACT, false);
      return command.run(redact ? console : streams);
    }
    last.usage(console.err(), Ansi.OFF);
    console.err().flush();
    return ExitCode.BAD_INPUT;
  }

  private static String usageError(ParameterException failure) {
    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
    String hint = "; see '" + command + " --help'";
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      Set<String> known =
          new TreeSet<>(failure.getCommandLine().getCommandSpec().optionsMap().keySet());
      known.addAll(failure.getCommandLine().getSubcommands().keySet());
      String guess = Spelling.hint(unmatched.getUnmatched().get(0).replaceFirst("=.*", ""), known);
      hint = guess.endsWith("?") ? guess : hint;
    }
    return failure.getMessage() + hint;
  }
}
