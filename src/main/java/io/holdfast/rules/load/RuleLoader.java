package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.load.YamlNode.Fields;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Loads rule files, assertions and exception files, and reports all their mistakes at once. */
public final class RuleLoader {
  private static final String FORMAT_VERSION = "1";
  private static final List<String> FILE_KEYS =
      List.of("version", "include", "aliases", "windows", "invariants", "exceptions", "remarks");

  private final ProblemReporter.Problems problems = new ProblemReporter.Problems();
  private final Vocabulary vocabulary;
  private final RuleParser parser;
  private final Set<String> loaded = new HashSet<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Exemption> exceptions = new ArrayList<>();
  private final List<RuleSet.Remark> remarks = new ArrayList<>();

  /**
   * What the user asks for.
   *
   * @param rules names of built-in sets, files and folders; with no assertion, none means default
   */
  public record Choice(
      List<String> rules,
      List<String> assertions,
      List<String> exceptionFiles,
      List<String> withoutExceptions,
      boolean noExceptions) {
    public static final Choice DEFAULT = of(List.of());
    public static final Choice ALL_BUILT_IN = of(RuleFile.SETS);

    /** Whether it is the set {@code default} as it comes. */
    public boolean isDefault() {
      return rules.isEmpty()
          && assertions.isEmpty()
          && exceptionFiles.isEmpty()
          && withoutExceptions.isEmpty()
          && !noExceptions;
    }

    public static Choice of(List<String> rules) {
      return new Choice(rules, List.of(), List.of(), List.of(), false);
    }
  }

  private RuleLoader(OpenShiftKnowledge knowledge) {
    this.vocabulary = new Vocabulary(knowledge);
    this.parser = new RuleParser(vocabulary);
  }

  /** Throws {@link BadInputException} with every mistake. */
  public static RuleSet load(Choice choice, OpenShiftKnowledge knowledge) {
    RuleLoader loader = new RuleLoader(knowledge);
    loader.readAll(choice);
    if (loader.rules.isEmpty() && loader.problems.errors().isEmpty()) {
      loader.option("--rules").error(String.join(", ", choice.rules()) + " has no invariants");
    }
    loader.verify(choice, knowledge);
    loader.problems.requireNone();
    return loader.result(choice);
  }

  /**
   * The same for files of rules or of exceptions, but with the mistakes left in {@code problems}.
   */
  public static RuleSet loadLeniently(
      List<String> names, OpenShiftKnowledge knowledge, ProblemReporter.Problems problems) {
    RuleLoader loader = new RuleLoader(knowledge);
    Choice choice = Choice.of(names);
    loader.readAll(choice);
    loader.verify(choice, knowledge);
    problems.errors().addAll(loader.problems.errors());
    problems.warnings().addAll(loader.problems.warnings());
    problems.doubts().addAll(loader.problems.doubts());
    return loader.result(choice);
  }

  /** Facts from the command line, checked and spelled as rules spell them. */
  public static Map<String, String> facts(Map<String, String> given, OpenShiftKnowledge knowledge) {
    RuleLoader loader = new RuleLoader(knowledge);
    ProblemReporter place = loader.option("--fact");
    Map<String, String> facts = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (key.equals(Facts.DATE) && !isDate(value)) {
            place.error("date=" + value + " is not a date; write it as in 2026-06-01");
          } else if (key.equals(Facts.RELEASE) && Versions.compare(value, value).isEmpty()) {
            place.error("release=" + value + " is not a release; write it as in 4.22");
          }
          Comparison equal = new Comparison(Comparison.Operator.EQUAL, value, null);
          facts.put(key, loader.vocabulary.fact(key, equal, place).comparison().operand());
        });
    loader.problems.requireNone();
    return facts;
  }

  private static boolean isDate(String text) {
    try {
      LocalDate.parse(StringUtils.left(text, "yyyy-mm-dd".length()));
      return true;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private void readAll(Choice choice) {
    List<String> sets =
        choice.rules().isEmpty() && choice.assertions().isEmpty()
            ? List.of("default")
            : choice.rules();
    sets.forEach(name -> include(name, Path.of(""), option("--rules")));
    for (int i = 0; i < choice.assertions().size(); i++) {
      assertion("assert-" + (i + 1), choice.assertions().get(i));
    }

    for (String name : choice.exceptionFiles()) {
      int before = rules.size();
      include(name, Path.of(""), option("--exceptions"));
      if (rules.size() > before) {
        option("--exceptions").error(name + " has invariants; give it to --rules");
      }
    }
  }

  private void verify(Choice choice, OpenShiftKnowledge knowledge) {
    requireDistinct(rules, Rule::id, Rule::source, "rule");
    requireDistinct(exceptions, Exemption::id, Exemption::source, "exception");
    requireRulesExist(knowledge);
    List<String> ids = exceptions.stream().map(Exemption::id).toList();
    for (String id : choice.withoutExceptions()) {
      if (ids.stream().noneMatch(Glob.of(id)::matches)) {
        option("--without-exception")
            .error("there is no exception '" + id + "'" + Spelling.hint(id, ids));
      }
    }
  }

  private RuleSet result(Choice choice) {
    List<Glob> dropped = choice.withoutExceptions().stream().map(Glob::of).toList();
    exceptions.removeIf(
        exception -> choice.noExceptions() || Glob.anyMatches(dropped, exception.id()));
    return new RuleSet(
        List.copyOf(rules),
        List.copyOf(exceptions),
        List.copyOf(remarks),
        problems.warnings().stream().distinct().toList(),
        vocabulary.aliases());
  }

  private void include(String name, Path base, ProblemReporter from) {
    if (RuleFile.SETS.contains(name)) {
      read(RuleFile.set(name));
      return;
    }
    Optional<Path> path = from.attempt(() -> base.resolve(name));
    if (path.filter(Files::isDirectory).isPresent() && !name.isEmpty()) {
      try (Stream<Path> listing = Files.list(path.get())) {
        List<Path> files =
            listing
                .filter(
                    file ->
                        file.toString().matches("(?s).*\\.ya?ml")
                            && !RuleFile.isTest(file.toString()))
                .sorted()
                .toList();
        files.forEach(file -> read(new RuleFile(file, false)));
        if (files.isEmpty()) {
          from.error("the folder " + name + " has no .yaml file");
        }
      } catch (IOException e) {
        from.error(name + ": " + IoMessages.of(e));
      }
    } else if (path.filter(Files::exists).isPresent()) {
      read(new RuleFile(path.get(), false));
    } else {
      from.error(
          "there is no file or built-in set '"
              + name
              + "'"
              + (name.contains(".") ? "" : Spelling.hint(name, RuleFile.SETS)));
    }
  }

  public static void requireVersion(Fields fields) {
    fields
        .require("version")
        .ifPresent(
            value ->
                value
                    .text()
                    .filter(version -> !version.equals(FORMAT_VERSION))
                    .ifPresent(
                        version ->
                            value
                                .place()
                                .error(
                                    "this holdfast reads rule files of version "
                                        + FORMAT_VERSION
                                        + ", not "
                                        + version)));
  }

  private void read(RuleFile file) {
    if (loaded.add(file.identity())) {
      file.parse(problems).ifPresent(yaml -> read(file, yaml.fields(FILE_KEYS)));
    }
  }

  private void read(RuleFile file, Fields fields) {
    requireVersion(fields);
    for (YamlNode item : fields.get("include").map(YamlNode::oneOrMany).orElse(List.of())) {
      for (String name : item.texts()) {
        if (file.builtIn() && !RuleFile.SETS.contains(name)) {
          read(new RuleFile(file.path().resolveSibling(name), true));
        } else {
          include(name, file.path().resolveSibling(""), item.place());
        }
      }
    }
    fields
        .get("aliases")
        .map(YamlNode::entries)
        .orElse(Map.of())
        .forEach(
            (name, value) ->
                value
                    .text()
                    .ifPresent(target -> vocabulary.defineAlias(name, target, value.place())));
    Map<String, YamlNode> windows = fields.get("windows").map(YamlNode::entries).orElse(Map.of());
    windows.forEach(
        (name, value) ->
            vocabulary.defineWindow(name, () -> parser.window(name, value), value.place()));
    windows.forEach((name, value) -> vocabulary.window(name, value.place()));
    fields
        .get("invariants")
        .map(YamlNode::items)
        .orElse(List.of())
        .forEach(item -> rules.add(parser.rule(item)));
    fields
        .get("exceptions")
        .map(YamlNode::items)
        .orElse(List.of())
        .forEach(item -> exceptions.add(parser.exception(item)));
    fields
        .get("remarks")
        .map(YamlNode::items)
        .orElse(List.of())
        .forEach(item -> remarks.add(parser.remark(item)));
  }

  /** {@code A while B} is {@code always: A} in the scope B, for each operator that B leaves out. */
  private void assertion(String id, String text) {
    ProblemReporter place = option("--assert '" + text + "'");
    List<Expr> parts =
        place.attempt(() -> new ExprParser(text, vocabulary, place).assertion()).orElse(List.of());
    if (parts.isEmpty()) {
      return;
    }
    Expr scope = parts.size() > 1 ? parts.get(1) : null;
    List<Subject> named =
        parts.get(0).signalTests().flatMap(test -> Stream.ofNullable(test.subject())).toList();
    boolean ofEach =
        named.isEmpty()
            || parts.stream().flatMap(Expr::signalTests).anyMatch(test -> test.subject() == null);
    List<Glob> except =
        Stream.ofNullable(scope)
            .flatMap(Expr::signalTests)
            .flatMap(test -> Stream.ofNullable(test.subject()))
            .map(s -> Glob.of(s.id()))
            .toList();
    // An assertion that names all its subjects has one answer, and not one for each operator.
    Selector selector =
        ofEach
            ? new Selector(Selector.EVERY_OPERATOR.kinds(), List.of(), List.of(), except, false)
            : new Selector(
                List.of(named.get(0).kind()),
                List.of(Glob.of(named.get(0).id())),
                List.of(),
                List.of(),
                false);
    Rule.Case only =
        new Rule.Case(
            selector,
            Severity.ERROR,
            null,
            null,
            scope,
            new Form.Never(new Expr.Not(parts.get(0)), null, false),
            null,
            Rule.DEFAULT_TEST_NAME);
    rules.add(new Rule(id, text, "", "", null, List.of(only), false, FileLocation.of("--assert")));
  }

  /**
   * One exception file may serve runs with different built-in sets, so it may name any of those.
   */
  private void requireRulesExist(OpenShiftKnowledge knowledge) {
    SortedSet<String> ids =
        rules.stream().map(Rule::id).collect(Collectors.toCollection(TreeSet::new));
    if (exceptions.stream()
        .flatMap(e -> e.rules().stream())
        .anyMatch(glob -> ids.stream().noneMatch(glob::matches))) {
      RuleLoader builtIn = new RuleLoader(knowledge);
      RuleFile.SETS.forEach(name -> builtIn.read(RuleFile.set(name)));
      builtIn.rules.forEach(rule -> ids.add(rule.id()));
    }
    for (Exemption exception : exceptions) {
      exception.rules().stream()
          .filter(glob -> ids.stream().noneMatch(glob::matches))
          .forEach(
              glob ->
                  new ProblemReporter(exception.source(), problems)
                      .error(
                          "there is no rule '"
                              + glob.text()
                              + "'"
                              + Spelling.hint(glob.text(), ids)));
    }
  }

  private <T> void requireDistinct(
      List<T> all, Function<T, String> id, Function<T, FileLocation> source, String what) {
    Map<String, FileLocation> first = new HashMap<>();
    for (T one : all) {
      FileLocation earlier = first.putIfAbsent(id.apply(one), source.apply(one));
      if (earlier != null && !id.apply(one).isEmpty()) {
        new ProblemReporter(source.apply(one), problems)
            .error("the " + what + " id '" + id.apply(one) + "' is already used at " + earlier);
      }
    }
  }

  private ProblemReporter option(String name) {
    return new ProblemReporter(FileLocation.of(name), problems);
  }
}
