package io.holdfast.rules.testing;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.load.RuleParser;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of rule tests: for each, a short timeline and the verdicts that it should get. */
public record TestFile(RuleSet rules, List<Test> tests) {
  /** The expected verdict when a rule should give no result at all. */
  public static final String NO_RESULT = "none";

  private static final List<String> VERDICTS =
      List.of("fail", "warn", "excepted", "unknown", "pass", "skipped", NO_RESULT);
  private static final List<String> EVIDENCE = List.of("monitor", "snapshot");
  private static final LocalDate DEFAULT_DATE = LocalDate.of(2026, 1, 1);
  private static final List<String> FILE_KEYS =
      List.of("version", "rules", "tests", "evidence", "date", "facts", "timeline");
  private static final List<String> TEST_KEYS =
      List.of("name", "expect", "evidence", "date", "facts", "timeline");

  public record Test(
      String name,
      ClusterEvidence evidence,
      TestLabels labels,
      List<Expectation> expected,
      FileLocation source) {}

  /** {@code subject} is a short name or an id, or null for every result of the rule. */
  public record Expectation(
      String rule, @Nullable Glob subject, String verdict, FileLocation source) {}

  /**
   * Loads files, and the {@code *.test.yaml} at any depth in folders; with none named, the tests of
   * the built-in sets. Throws {@link BadInputException} with every mistake.
   */
  public static List<TestFile> load(List<String> names, OpenShiftKnowledge knowledge) {
    Problems problems = new Problems();
    Stream<RuleFile> files =
        names.isEmpty()
            ? RuleFile.SETS.stream().map(set -> RuleFile.packed("tests/" + set + ".test.yaml"))
            : names.stream().flatMap(name -> find(name, problems).stream());
    List<TestFile> loaded =
        files.flatMap(file -> read(file, knowledge, problems).stream()).toList();
    problems.requireNone();
    return loaded;
  }

  private static List<RuleFile> find(String name, Problems problems) {
    ProblemReporter reporter = problems.at(FileLocation.of(name));
    Path path = reporter.attempt(() -> Path.of(name)).orElse(null);
    try (Stream<Path> all = path == null ? Stream.empty() : Files.walk(path)) {
      List<Path> files =
          all.filter(
                  file ->
                      file.equals(path)
                          ? !Files.isDirectory(file)
                          : RuleFile.isTest(file.toString()))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        reporter.error("holds no *.test.yaml file");
      }
      return files.stream().map(file -> new RuleFile(file, false)).toList();
    } catch (IOException | UncheckedIOException e) {
      reporter.error(
          e instanceof IOException cause ? IoMessages.of(cause) : "a folder in it cannot be read");
      return List.of();
    }
  }

  public static Optional<TestFile> read(
      RuleFile file, OpenShiftKnowledge knowledge, Problems problems) {
    return file.read(FILE_KEYS, problems)
        .map(
            fields -> {
              RuleSet rules = rules(file, fields, knowledge);
              fields.require("tests");
              List<Test> tests =
                  fields.items("tests").stream()
                      .map(test -> test(test, fields, rules, knowledge))
                      .toList();
              if (tests.isEmpty()) {
                fields.get("tests").ifPresent(list -> list.error("'tests' lists nothing"));
              }
              return new TestFile(rules, tests);
            });
  }

  /** Loads the rules under test. An error that has no line of its own is reported at "rules". */
  private static RuleSet rules(RuleFile file, Fields fields, OpenShiftKnowledge knowledge) {
    ProblemReporter reporter = fields.owner().reporter();
    List<String> names = new ArrayList<>();
    for (String name : fields.get("rules").map(YamlNode::texts).orElse(List.of("default"))) {
      Supplier<String> path = () -> file.path().resolveSibling(name).toString();
      names.add(
          RuleFile.isSet(name, file.path().resolveSibling(""))
              ? name
              : reporter.attempt(path).orElse("default"));
    }
    Problems problems = new Problems();
    RuleSet rules = RuleLoader.loadLeniently(names, knowledge, problems);
    FileLocation rulesKey = fields.get("rules").orElse(fields.owner()).reporter().source();
    for (Warning error : problems.errors()) {
      FileLocation source = requireNonNull(error.source());
      reporter.problems().at(source.line() > 0 ? source : rulesKey).error(error.message());
    }
    return rules;
  }

  /** A test adds to the file's facts and timeline, and overrides its evidence and date. */
  private static Test test(
      YamlNode yaml, Fields shared, RuleSet rules, OpenShiftKnowledge knowledge) {
    Fields own = yaml.named("the test").fields(TEST_KEYS);
    Vocabulary vocabulary = new Vocabulary(knowledge);
    rules
        .aliases()
        .forEach((name, subject) -> vocabulary.defineAlias(name, subject.id(), yaml.reporter()));
    rules.kinds().forEach(vocabulary.signals()::declare);
    Map<String, String> facts = new TreeMap<>();
    for (Fields fields : List.of(shared, own)) {
      for (Map.Entry<String, YamlNode> fact : fields.entries("facts").entrySet()) {
        ProblemReporter reporter = fact.getValue().reporter();
        fact.getValue()
            .text()
            .map(text -> vocabulary.givenFact(fact.getKey(), text, reporter))
            .ifPresent(value -> facts.put(fact.getKey(), value));
      }
    }
    Optional<YamlNode> evidence = own.get("evidence").or(() -> shared.get("evidence"));
    boolean snapshot =
        evidence.flatMap(value -> value.oneOf(EVIDENCE)).equals(Optional.of("snapshot"));
    LocalDate date =
        (own.has("date") ? own : shared).as("date", RuleParser::date).orElse(DEFAULT_DATE);
    Instant start = date.atStartOfDay().toInstant(ZoneOffset.UTC);
    FileLocation source = yaml.reporter().source();
    TestTimeline timeline = new TestTimeline(start, snapshot, source, knowledge);
    if (!Ticks.fits(start)) {
      yaml.error("the date " + date + " is out of range");
    }
    TestTimelineParser parser = new TestTimelineParser(timeline, vocabulary);
    for (Fields fields : List.of(shared, own)) {
      fields.get("timeline").ifPresent(parser::read);
    }
    List<Expectation> expected = expectations(own, rules, vocabulary);
    String name = own.require("name").flatMap(YamlNode::text).orElse("");

    return new Test(name, timeline.build(facts), timeline.labels(), expected, source);
  }

  private static List<Expectation> expectations(Fields test, RuleSet rules, Vocabulary vocabulary) {
    List<Expectation> expected = new ArrayList<>();
    List<String> ids = rules.rules().stream().map(Rule::id).toList();
    Optional<YamlNode> expect = test.require("expect");
    for (Map.Entry<String, YamlNode> entry : test.entries("expect").entrySet()) {
      String rule = entry.getKey();
      if (!ids.contains(rule)) {
        entry.getValue().error("there is no rule '" + rule + "'" + Spelling.hint(rule, ids));
      }
      // A verdict alone is for every result of the rule.
      Map<String, YamlNode> verdicts =
          entry.getValue().isMapping() ? entry.getValue().entries() : Map.of("*", entry.getValue());
      for (Map.Entry<String, YamlNode> bySubject : verdicts.entrySet()) {
        ProblemReporter reporter = bySubject.getValue().reporter();
        Optional<String> verdict = bySubject.getValue().named("the verdict").oneOf(VERDICTS);
        if (verdict.isPresent()) {
          Glob subject =
              entry.getValue().isMapping()
                  ? vocabulary.subjectGlob(bySubject.getKey(), reporter)
                  : null;
          expected.add(new Expectation(rule, subject, verdict.get(), reporter.source()));
        }
      }
    }
    if (expected.isEmpty() && test.owner().reporter().problems().errors().isEmpty()) {
      expect.ifPresent(yaml -> yaml.error("the test expects nothing"));
    }
    return expected;
  }
}
