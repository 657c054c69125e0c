package io.holdfast.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes the shell completion and the man pages of the release archive, from the commands' own
 * help. picocli's generator of man pages needs Asciidoctor, and with it Ruby, in every build.
 */
public final class Manuals {
  private Manuals() {}

  /** The arguments are the folder {@code share} to write into, and the version. */
  public static void main(String[] args) throws IOException {
    CommandLine root = Main.allCommands();
    String completion = AutoComplete.bash("holdfast", root);
    write(Path.of(args[0], "bash-completion/completions/holdfast"), completion);
    pages(root, Path.of(args[0], "man/man1"), args[1]);
  }

  private static void pages(CommandLine command, Path folder, String version) throws IOException {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    StringBuilder page = new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT));
    page.append(" 1 \"\" \"holdfast " + version + "\"\n.nh\n.ad l\n");
    page.append(".SH NAME\n")
        .append(text(name + " - " + String.join(" ", spec.usageMessage().description())));
    Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
    page.append(".SH SYNOPSIS\n").append(text(help.abbreviatedSynopsis().strip()));
    page.append(".SH OPTIONS\n");
    spec.positionalParameters()
        .forEach(one -> page.append(entry(one.paramLabel(), one.description())));
    for (OptionSpec option : spec.options()) {
      if (!option.hidden()) {
        String value = option.arity().max() > 0 ? " " + option.paramLabel() : "";
        page.append(entry(String.join(", ", option.names()) + value, option.description()));
      }
    }
    page.append(command.getSubcommands().isEmpty() ? "" : ".SH COMMANDS\n");
    for (CommandLine inner : command.getSubcommands().values()) {
      CommandSpec innerSpec = inner.getCommandSpec();
      page.append(
          entry(innerSpec.qualifiedName("-") + "(1)", innerSpec.usageMessage().description()));
      pages(inner, folder, version);
    }
    page.append(".SH NOTES\n.nf\n");
    Stream.of(spec.usageMessage().footer())
        .dropWhile(String::isEmpty)
        .forEach(line -> page.append(line.isEmpty() ? "\n" : text(line)));
    write(folder.resolve(name + ".1"), page + ".fi\n");
  }

  private static String entry(String term, String... description) {
    return ".TP\n.B\n" + text(term) + text(String.join(" ", description));
  }

  /** Escapes one line, so that roff prints it literally. */
  private static String text(String plain) {
    return "\\&" + plain.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq") + "\n";
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
