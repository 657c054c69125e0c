package io.holdfast.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Writes the shell completion and the man pages of the release archive, from the commands' own
 * help. picocli's generator of man pages needs Asciidoctor, and with it Ruby, in every build.
 */
public final class Manuals {
  private Manuals() {}

  /** The arguments are the folder {@code share} to write into, and the version. */
  public static void main(String[] args) throws IOException {
    CommandLine root = Main.described();
    String completion = AutoComplete.bash("holdfast", root);
    write(Path.of(args[0], "bash-completion/completions/holdfast"), completion);
    pages(root, Path.of(args[0], "man/man1"), args[1]);
  }

  private static void pages(CommandLine command, Path folder, String version) throws IOException {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    StringBuilder page =
        new StringBuilder(
            ".TH "
                + name.toUpperCase(Locale.ROOT)
                + " 1 \"\" \"holdfast "
                + version
                + "\"\n.nh\n.ad l\n");
    page.append(".SH NAME\n")
        .append(text(name + " - " + String.join(" ", spec.usageMessage().description())));
    page.append(".SH SYNOPSIS\n")
        .append(
            text(
                new CommandLine.Help(
                        spec, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                    .abbreviatedSynopsis()
                    .strip()));
    page.append(".SH OPTIONS\n");
    spec.positionalParameters()
        .forEach(one -> page.append(entry(one.paramLabel(), one.description())));
    spec.options().stream()
        .filter(one -> !one.hidden())
        .forEach(
            one ->
                page.append(
                    entry(
                        String.join(", ", one.names())
                            + (one.arity().max() > 0 ? " " + one.paramLabel() : ""),
                        one.description())));
    page.append(command.getSubcommands().isEmpty() ? "" : ".SH COMMANDS\n");
    for (CommandLine inner : command.getSubcommands().values()) {
      page.append(
          entry(
              inner.getCommandSpec().qualifiedName("-") + "(1)",
              inner.getCommandSpec().usageMessage().description()));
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

  /** One line of roff that is all text. */
  private static String text(String plain) {
    return "\\&" + plain.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq") + "\n";
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
