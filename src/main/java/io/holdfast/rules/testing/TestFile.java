package io.holdfast.rules.testing;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.ProblemReporter;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.load.RuleParser;
import io.holdfast.rules.load.Vocabulary;
import io.holdfast.rules.load.YamlNode;
import io.holdfast.rules.load.YamlNode.Fields;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A file of rule tests: for each, a short timeline and the verdicts that it should get. */
public record TestFile(RuleSet rules, List<Test> tests) {
  /** The verdict that stands for no result at all. */
  public static final String NO_RESULT = "none";

  private static final List<String> VERDICTS =
      List.of("fail", "warn", "excepted", "unknown", "pass", "skipped", NO_RESULT);
  private static final List<String> SETTING_KEYS = List.of("evidence", "date", "facts", "timeline");

  /** One test. */
  public record Test(
      String name, ClusterEvidence dossier, List<Expectation> expected, FileLocation source) {}

  /** {@code subject} is a short name or an id. */
  public record Expectation(String rule, Glob subject, String verdict, FileLocation source) {}

  /**
   * Loads files, and the {@code *.test.yaml} at any depth in folders; with none named, the tests of
   * the built-in sets. Throws {@link BadInputException} with every mistake.
   */
  public static List<TestFile> load(List<String> names, OpenShiftKnowledge knowledge) {
    ProblemReporter.Problems problems = new ProblemReporter.Problems();
    Stream<RuleFile> files =
        names.isEmpty()
            ? RuleFile.SETS.stream().map(set -> RuleFile.packed("tests/" + set + ".test.yaml"))
            : names.stream()
                .flatMap(
                    name ->
                        find(name, new ProblemReporter(FileLocation.of(name), problems)).stream())
                .map(path -> new RuleFile(path, false));
    List<TestFile> loaded =
        files.flatMap(file -> read(file, knowledge, problems).stream()).toList();
    problems.requireNone();
    return loaded;
  }

  private static List<Path> find(String name, ProblemReporter place) {
    Path path = place.attempt(() -> Path.of(name)).orElse(null);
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
        place.error("holds no *.test.yaml file");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      place.error(
          e instanceof IOException cause ? IoMessages.of(cause) : "a folder in it cannot be read");
      return List.of();
    }
  }

  public static Optional<TestFile> read(
      RuleFile file, OpenShiftKnowledge knowledge, ProblemReporter.Problems problems) {
    return file.parse(problems)
        .map(
            yaml -> {
              Fields fields =
                  yaml.fields(
                      Stream.concat(Stream.of("version", "rules", "tests"), SETTING_KEYS.stream())
                          .toList());
              RuleLoader.requireVersion(fields);
              List<String> names =
                  fields.get("rules").map(YamlNode::texts).orElse(List.of("default")).stream()
                      .map(
                          name ->
                              RuleFile.SETS.contains(name)
                                  ? name
                                  : yaml.place()
                                      .attempt(() -> file.path().resolveSibling(name).toString())
                                      .orElse("default"))
                      .toList();
              ProblemReporter.Problems ofRules = new ProblemReporter.Problems();
              RuleSet rules = RuleLoader.loadLeniently(names, knowledge, ofRules);
              ProblemReporter named = fields.get("rules").orElse(yaml).place();
              ofRules
                  .errors()
                  .forEach(
                      error ->
                          (requireNonNull(error.source()).line() > 0
                                  ? new ProblemReporter(error.source(), problems)
                                  : named)
                              .error(error.message()));
              List<Test> tests =
                  fields.require("tests").map(YamlNode::items).orElse(List.of()).stream()
                      .map(test -> test(test, fields, rules, knowledge))
                      .toList();
              fields
                  .get("tests")
                  .filter(list -> tests.isEmpty())
                  .ifPresent(list -> list.place().error("'tests' lists nothing"));
              return new TestFile(rules, tests);
            });
  }

  private static Test test(
      YamlNode yaml, Fields shared, RuleSet rules, OpenShiftKnowledge knowledge) {
    Fields own =
        yaml.named("the test")
            .fields(Stream.concat(Stream.of("name", "expect"), SETTING_KEYS.stream()).toList());
    Function<String, Stream<YamlNode>> both =
        key -> Stream.concat(shared.get(key).stream(), own.get(key).stream());
    Vocabulary vocabulary = new Vocabulary(knowledge);
    rules
        .aliases()
        .forEach((name, subject) -> vocabulary.defineAlias(name, subject.id(), yaml.place()));
    Map<String, String> facts = new TreeMap<>();
    both.apply("facts")
        .forEach(
            map ->
                map.entries()
                    .forEach(
                        (key, value) ->
                            value
                                .text()
                                .ifPresent(
                                    text ->
                                        facts.put(
                                            key,
                                            vocabulary
                                                .fact(
                                                    key,
                                                    new Comparison(
                                                        Comparison.Operator.EQUAL, text, null),
                                                    value.place())
                                                .comparison()
                                                .operand()))));
    boolean snapshot =
        own.get("evidence")
            .or(() -> shared.get("evidence"))
            .flatMap(value -> value.oneOf(List.of("monitor", "snapshot")))
            .equals(Optional.of("snapshot"));
    LocalDate date =
        own.get("date")
            .or(() -> shared.get("date"))
            .flatMap(value -> value.as(RuleParser::date))
            .orElse(LocalDate.of(2026, 1, 1));
    TestTimeline script =
        new TestTimeline(date.atStartOfDay().toInstant(ZoneOffset.UTC), knowledge);
    if (!Ticks.fits(script.start())) {
      yaml.place().error("the date " + date + " is out of range");
    }
    TestTimelineParser lines = new TestTimelineParser(script, vocabulary);
    both.apply("timeline")
        .forEach(
            timeline ->
                timeline.lines().forEach(line -> lines.read(line.getKey(), line.getValue())));
    List<Expectation> expected = new ArrayList<>();
    List<String> ids = rules.rules().stream().map(Rule::id).toList();
    own.require("expect")
        .map(YamlNode::entries)
        .orElse(Map.of())
        .forEach(
            (rule, verdicts) -> {
              if (!ids.contains(rule)) {
                verdicts
                    .place()
                    .error("there is no rule '" + rule + "'" + Spelling.hint(rule, ids));
              }
              verdicts
                  .entries()
                  .forEach(
                      (subject, verdict) ->
                          verdict
                              .named("the verdict")
                              .oneOf(VERDICTS)
                              .ifPresent(
                                  word ->
                                      expected.add(
                                          new Expectation(
                                              rule,
                                              vocabulary.subjectGlob(subject, verdict.place()),
                                              word,
                                              verdict.place().source()))));
            });
    own.get("expect")
        .filter(map -> expected.isEmpty() && yaml.place().problems().errors().isEmpty())
        .ifPresent(map -> map.place().error("the test expects nothing"));
    return new Test(
        own.require("name").flatMap(YamlNode::text).orElse(""),
        script.dossier(
            new UserOverrides(facts, false, null, null), snapshot, yaml.place().source()),
        expected,
        yaml.place().source());
  }
}
