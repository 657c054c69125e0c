package io.holdfast.diagnosis;

import com.google.re2j.Pattern;
import io.holdfast.diagnosis.KnownCause.Example;
import io.holdfast.rules.Glob;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a file of causes, and reports its mistakes.
 *
 * @param strict whether to check the expressions and the placeholders, which takes time
 */
record CauseFileReader(Problems problems, boolean strict) {
  private static final List<String> KEYS =
      List.of(
          "id",
          "kind",
          "names",
          "rules",
          "state",
          "reason",
          "message",
          "longerThan",
          "says",
          "detail",
          "means",
          "look",
          "fix",
          "runbook",
          "follows",
          "examples");
  private static final List<String> MATCHING_KEYS = KEYS.subList(1, 8);
  private static final List<String> TEXT_KEYS = KEYS.subList(8, 13);
  private static final List<String> EXAMPLE_KEYS =
      List.of("subject", "state", "reason", "message", "age", "rule", "gives");

  List<KnownCause> read(RuleFile file) {
    return file
        .read(List.of("version", "causes"), problems)
        .flatMap(fields -> fields.require("causes"))
        .stream()
        .flatMap(causes -> causes.items().stream())
        .map(item -> cause(item.fields(KEYS)))
        .toList();
  }

  private KnownCause cause(Fields fields) {
    List<KindPattern> kinds =
        fields.get("kind").stream()
            .flatMap(kind -> kind.oneOrMany().stream())
            .flatMap(kind -> kind.as(CauseFileReader::kind).stream())
            .map(KindPattern::of)
            .toList();
    List<String> names = texts(fields, "names");
    Diagnosis words =
        new Diagnosis(
            fields.require("id").flatMap(YamlNode::text).orElse(""),
            text(fields, "says"),
            text(fields, "detail"),
            text(fields, "means"),
            texts(fields, "look"),
            text(fields, "fix"),
            text(fields, "runbook"),
            texts(fields, "follows"));
    List<Example> examples = List.of();
    if (strict) {
      check(fields);
      Subject usual =
          new Subject(
              kinds.isEmpty() ? Kind.CLUSTER_OPERATOR : kinds.get(0).kind(),
              "",
              names.isEmpty() ? "example" : names.get(0));
      examples = fields.items("examples").stream().map(item -> example(item, usual)).toList();
    }
    return new KnownCause(
        kinds,
        names.stream().map(Glob::of).toList(),
        texts(fields, "rules").stream().map(Glob::of).toList(),
        text(fields, "state"),
        text(fields, "reason"),
        text(fields, "message"),
        fields.duration("longerThan"),
        words,
        examples);
  }

  private static Kind kind(String name) {
    Kind.mistypedAs(name)
        .ifPresent(
            meant -> {
              throw new IllegalArgumentException(
                  "'kind' cannot be '" + name + "'" + Spelling.didYouMean(meant));
            });
    return Kind.parse(name)
        .orElseThrow(
            () -> new IllegalArgumentException("'" + name + "' is not the name of a kind"));
  }

  private static void check(Fields fields) {
    if (fields.owner().isMapping() && MATCHING_KEYS.stream().noneMatch(fields::has)) {
      fields
          .owner()
          .error(
              "this cause would match every fault; give one of "
                  + String.join(", ", MATCHING_KEYS));
    }
    List<String> placeholders = new ArrayList<>(Placeholders.BUILT_IN);
    for (String key : List.of("state", "reason", "message")) {
      Pattern pattern =
          fields.get(key).map(value -> value.reporter().regex(text(fields, key))).orElse(null);
      if (pattern != null) {
        placeholders.addAll(pattern.namedGroups().keySet());
      }
    }
    for (String key : TEXT_KEYS) {
      fields
          .get(key)
          .ifPresent(
              value ->
                  Placeholders.PLACEHOLDER
                      .matcher(String.join(" ", value.texts()))
                      .results()
                      .map(found -> found.group(1))
                      .filter(name -> !placeholders.contains(name))
                      .forEach(
                          name ->
                              value.error(
                                  "there is no placeholder {"
                                      + name
                                      + "}"
                                      + Spelling.hint(name, placeholders))));
    }
  }

  private static Example example(YamlNode yaml, Subject usual) {
    Fields fields = yaml.fields(EXAMPLE_KEYS);
    Subject subject =
        fields
            .as(
                "subject",
                id ->
                    Subject.parse(id)
                        .orElseThrow(
                            () ->
                                new IllegalArgumentException(
                                    "'" + id + "' is not a subject, such as clusteroperator/dns")))
            .orElse(usual);
    return new Example(
        new Fault(
            subject,
            text(fields, "state"),
            text(fields, "reason"),
            text(fields, "message"),
            fields.duration("age"),
            text(fields, "rule")),
        text(fields, "gives"),
        yaml.reporter().source());
  }

  private static String text(Fields fields, String key) {
    return fields.text(key).orElse("").strip();
  }

  private static List<String> texts(Fields fields, String key) {
    return fields.get(key).map(YamlNode::texts).orElse(List.of());
  }
}
