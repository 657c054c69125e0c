package io.holdfast.rules.load;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads rule files and those that they include, each once, and collects what they define. */
final class RuleFileReader {
  private static final List<String> FILE_KEYS =
      List.of(
          "version",
          "include",
          "aliases",
          "groups",
          "windows",
          "kinds",
          "invariants",
          "exceptions",
          "remarks");

  final List<Rule> rules = new ArrayList<>();
  final List<Exemption> exceptions = new ArrayList<>();
  final List<RuleSet.Remark> remarks = new ArrayList<>();
  private final Set<String> loaded = new HashSet<>();
  private final Vocabulary vocabulary;
  private final Problems problems;

  RuleFileReader(Vocabulary vocabulary, Problems problems) {
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  /** Reads a built-in set, or a file or folder relative to {@code base}. */
  void include(String name, Path base, ProblemReporter reporter) {
    if (RuleFile.isSet(name, base)) {
      read(RuleFile.set(name));
      return;
    }
    Path path = reporter.attempt(() -> base.resolve(name)).orElse(null);
    if (path == null || !Files.exists(path)) {
      String hint = name.contains(".") ? "" : Spelling.hint(name, RuleFile.SETS);
      reporter.error("there is no file or built-in set '" + name + "'" + hint);
    } else if (Files.isDirectory(path) && !name.isEmpty()) {
      try (Stream<Path> listing = Files.list(path)) {
        List<Path> files = listing.filter(RuleFile::isRuleFile).sorted().toList();
        files.forEach(file -> read(new RuleFile(file, false)));
        if (files.isEmpty()) {
          reporter.error("the folder " + name + " has no .yaml file");
        }
      } catch (IOException e) {
        reporter.error(name + ": " + IoMessages.of(e));
      }
    } else {
      read(new RuleFile(path, false));
    }
  }

  /**
   * Unless the set {@code kubernetes} was chosen too, {@code default} applies it to the kinds for
   * which it has no rules of its own.
   */
  void addRulesForOtherKinds() {
    if (loaded.contains(RuleFile.set("default").identity())) {
      int first = rules.size();
      read(RuleFile.set("kubernetes"));
      rules
          .subList(first, rules.size())
          .replaceAll(rule -> rule.forKinds(List.of(KindPattern.OTHER)));
    }
  }

  void read(RuleFile file) {
    if (loaded.add(file.identity())) {
      file.read(FILE_KEYS, problems).ifPresent(fields -> read(file, fields));
    }
  }

  private void read(RuleFile file, Fields fields) {
    for (YamlNode item : fields.get("include").map(YamlNode::oneOrMany).orElse(List.of())) {
      for (String name : item.texts()) {
        if (file.builtIn()) {
          read(
              RuleFile.SETS.contains(name)
                  ? RuleFile.set(name)
                  : new RuleFile(file.path().resolveSibling(name), true));
        } else {
          include(name, file.path().resolveSibling(""), item.reporter());
        }
      }
    }
    fields.entries("kinds").forEach(new KindParser(vocabulary)::declare);
    RuleParser parser = new RuleParser(vocabulary);
    fields.entries("aliases").forEach(parser::defineAlias);
    fields.entries("groups").forEach(parser::defineGroup);
    Map<String, YamlNode> windows = fields.entries("windows");
    windows.forEach(parser::defineWindow);
    // A window that no rule uses must be parsed too, so that its mistakes are reported.
    windows.forEach((name, value) -> vocabulary.window(name, value.reporter()));
    fields.items("invariants").forEach(item -> rules.add(parser.rule(item)));
    fields.items("exceptions").forEach(item -> exceptions.add(parser.exception(item)));
    fields.items("remarks").forEach(item -> remarks.add(parser.remark(item)));
  }
}
