package io.holdfast.rules.load;

import io.holdfast.rules.syntax.PackedYaml;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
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
  private static final String VERSION = "1";
  public static final String PACKED = "invariants";

  /** The built-in sets, each the file of that name in {@code invariants/}. */
  public static final List<String> SETS = List.of("default", "extended", "origin");

  /** Whether a file's name marks it as a file of tests. */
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

  /** Equal for two paths to the same file. */
  String identity() {
    try {
      return builtIn ? shown() : path.toRealPath().toString();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize().toString();
    }
  }

  /** Parses the file, and checks its top-level keys and its version. */
  public Optional<Fields> read(List<String> keys, Problems problems) {
    Optional<Fields> fields = parse(problems).map(yaml -> yaml.fields(keys));
    fields.flatMap(file -> file.require("version")).ifPresent(RuleFile::requireVersion);
    return fields;
  }

  private static void requireVersion(YamlNode yaml) {
    String version = yaml.text().orElse(VERSION);
    if (!version.equals(VERSION)) {
      yaml.error("this holdfast reads rule files of version " + VERSION + ", not " + version);
    }
  }

  private Optional<YamlNode> parse(Problems problems) {
    ProblemReporter reporter = problems.at(FileLocation.of(shown()));
    try {
      if (builtIn) {
        return Optional.of(PackedYaml.read(shown(), reporter));
      }
      try (InputStream in = new FileInputStream(path.toFile())) {
        Content content = Content.of(in, shown());
        Optional<YamlNode> yaml = YamlNode.parse(content.text(), reporter);
        Optional.ofNullable(content.damage()).ifPresent(reporter::error);
        return yaml;
      }
    } catch (IOException e) {
      reporter.error(IoMessages.of(e));
      return Optional.empty();
    }
  }
}
