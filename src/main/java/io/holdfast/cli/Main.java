package io.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.read.core.CountedList;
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
import java.util.function.IntSupplier;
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
      List.of("check", "timeline", "explain", "replay", "fleet", "rules");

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

  /** What a process does once, before its command. */
  static void prepare() {
    BuiltIn.loadAhead();
    // picocli would load a dozen classes to convert types that no option has.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    // Java would keep a password that the user has put in HTTPS_PROXY from that proxy.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  public static void main(String[] args) {
    prepare();
    // The launcher knows which streams are terminals. Java can only ask of input and output at
    // once.
    boolean terminal = Boolean.getBoolean("holdfast.terminal");
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.exit(
        run(
            new Console(
                System.in,
                out,
                err,
                Console.screen(
                    terminal, Integer.getInteger("holdfast.columns", 0), System.getenv()),
                Boolean.getBoolean("holdfast.errorTerminal"),
                System.getenv()),
            args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(Console console, String... args) {
    Main main = new Main();
    try {
      return main.execute(console, args);
    } catch (BadInputException e) {
      e.problems().forEach(console::error);
      return ExitCode.BAD_INPUT;
    } catch (ParameterException e) {
      console.error(usageError(e));
      return ExitCode.BAD_INPUT;
    } catch (RuntimeException | Error e) {
      console.error(
          e instanceof OutOfMemoryError || e instanceof CountedList.HeapExhaustedError
              ? "out of memory; raise the heap with JAVA_OPTS=-Xmx2g or more"
              : "internal error: " + e + " (--debug shows where)");
      if (main.debug) {
        e.printStackTrace(console.err());
      }
      return ExitCode.OUR_FAULT;
    }
  }

  /** All commands, for describing them. */
  static CommandLine described() {
    return new Main().commands(Console.silent(), "");
  }

  /** Building a command takes time, so if one is asked for by name, the others are left out. */
  private CommandLine commands(Console console, String asked) {
    CommandLine line = new CommandLine(this);
    for (String name : COMMANDS.contains(asked) ? List.of(asked) : COMMANDS) {
      line.addSubcommand(
          switch (name) {
            case "check" -> new CheckCommand(console);
            case "timeline" -> new TimelineCommand(console);
            case "explain" -> new ExplainCommand(console);
            case "replay" -> new ReplayCommand(console);
            case "fleet" -> new FleetCommand(console);
            default -> RulesCommand.create(console);
          });
    }
    return line;
  }

  private int execute(Console console, String... args) {
    Optional<CheckCommand> plain = CheckCommand.plain(console, args);
    if (plain.isPresent()) {
      return plain.get().getAsInt();
    }
    CommandLine line = commands(console, args.length == 0 ? "" : args[0]);
    line.getCommandSpec()
        .version(
            "holdfast "
                + Objects.toString(
                    Main.class.getPackage().getImplementationVersion(), "(unpackaged)"));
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
    if (last.getCommand() instanceof IntSupplier command) {
      return command.getAsInt();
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
