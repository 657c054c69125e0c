package io.holdfast.rules.load;

import static java.util.Objects.requireNonNull;

import io.holdfast.source.Content;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.FileLocation;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A rule file: one packed into the jar, or one on disk. */
public record RuleFile(Path path, boolean builtIn) {
  public static final String PACKED = "invariants";

  /** The built-in sets, each the file of that name in {@code invariants/}. */
  public static final List<String> SETS = List.of("default", "extended", "origin");

  /** Whether a file's name says that it holds tests, and no rules. */
  public static boolean isTest(String name) {
    return name.matches("(?s).*[._-]test\\.ya?ml");
  }

  public static RuleFile packed(String name) {
    return new RuleFile(Path.of(PACKED, name), true);
  }

  static RuleFile set(String name) {
    return packed(name + ".yaml");
  }

  String shown() {
    return path.normalize().toString().replace(File.separatorChar, '/');
  }

  /** What makes two mentions of a file the same. */
  String identity() {
    try {
      return builtIn ? shown() : path.toRealPath().toString();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize().toString();
    }
  }

  public Optional<YamlNode> parse(ProblemReporter.Problems problems) {
    ProblemReporter place = new ProblemReporter(FileLocation.of(shown()), problems);
    try (InputStream in =
        builtIn
            ? RuleFile.class.getResourceAsStream("/" + shown())
            : new FileInputStream(path.toFile())) {
      Content content = Content.of(requireNonNull(in, shown()), shown());
      Optional<YamlNode> yaml = YamlNode.parse(content.text(), place);
      Optional.ofNullable(content.damage()).ifPresent(place::error);
      return yaml;
    } catch (IOException e) {
      place.error(IoMessages.of(e));
      return Optional.empty();
    }
  }
}
