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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A rule file: one packed into the jar, or one on disk. */
public record RuleFile(Path path, boolean builtIn) {
  private static final String VERSION = "1";
  private static final Pattern RULES_KEY =
      Pattern.compile(
          "(?ms)\\A(?=.*(?:^ {0,4}|[{,]\\s*+)[\"']?version[\"']?\\s*+:\\s*+[\"']?1\\b).*(?:^"
              + " {0,4}|[{,]\\s*+)[\"']?(?:invariants|include|exceptions)[\"']?\\s*+:");
  private static final String PACKED = "invariants";

  /** The built-in sets, each the file of that name in {@code invariants/}. */
  public static final List<String> SETS =
      List.of("default", "extended", "origin", "kubernetes", "cluster", "preflight");

  /** The sets of the first release. Their names mean them even if a file has that name. */
  private static final List<String> RESERVED = SETS.subList(0, 3);

  /**
   * Whether a name means a built-in set. A file or folder of that name that holds rules wins over a
   * newer set, so that no pipeline's own rules are replaced.
   */
  public static boolean isSet(String name, Path base) {
    return RESERVED.contains(name) || (SETS.contains(name) && !holdsRules(base.resolve(name)));
  }

  /** A folder named kubernetes more often holds manifests. */
  private static boolean holdsRules(Path path) {
    try (Stream<Path> files =
        Files.isDirectory(path) ? Files.list(path).filter(RuleFile::isRuleFile) : Stream.of(path)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          if (RULES_KEY.matcher(Content.of(in, file.toString()).head()).find()) {
            return true;
          }
        }
      }
      return false;
    } catch (IOException e) {
      // Loading it then reports why it cannot be read.
      return true;
    }
  }

  static boolean isRuleFile(Path file) {
    return file.toString().matches("(?s).*\\.ya?ml") && !isTest(file.toString());
  }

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

  /** A file on disk is never shown under the path of a built-in one. */
  String shown() {
    String plain = path.normalize().toString().replace(File.separatorChar, '/');
    return !builtIn && isPacked(plain) ? "./" + plain : plain;
  }

  /** Whether the path in a location is that of a built-in file. */
  public static boolean isPacked(String shown) {
    return shown.startsWith(PACKED + "/")
        && RuleFile.class.getResource("/" + shown + ".json") != null;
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
