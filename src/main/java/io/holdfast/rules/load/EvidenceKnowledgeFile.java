package io.holdfast.rules.load;

import static java.util.Objects.requireNonNull;

import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.knowledge.EvidenceKnowledge.AlertMeaning;
import io.holdfast.knowledge.EvidenceKnowledge.ConditionStatus;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Loads {@link EvidenceKnowledge} from the file that is packed into the jar. */
final class EvidenceKnowledgeFile {
  private EvidenceKnowledgeFile() {}

  static EvidenceKnowledge load(ProblemReporter.Problems problems) {
    YamlNode root = RuleFile.packed("knowledge/evidence.yaml").parse(problems).orElseThrow();
    YamlNode origin = field(root, "origin");
    YamlNode failures = field(root, "failures");
    Map<String, AlertMeaning> alerts = new TreeMap<>();
    field(root, "alerts")
        .entries()
        .forEach(
            (name, alert) ->
                alerts.put(
                    name,
                    new AlertMeaning(
                        Durations.parse(text(alert, "for")),
                        byKind(alert, EvidenceKnowledgeFile::conditionStatus))));
    Map<String, List<String>> tests = new TreeMap<>();
    field(origin, "tests").entries().forEach((name, rules) -> tests.put(name, rules.texts()));
    return new EvidenceKnowledge(
        alerts,
        Durations.parse(text(root, "alertsLagUpTo")),
        byKind(field(root, "notMonitored"), YamlNode::texts),
        Integer.parseInt(text(root, "itemsOfWholeRun")),
        new EvidenceKnowledge.Origin(
            text(origin, "upgradeSuite"),
            Durations.parse(text(origin, "suiteStartsUpTo")),
            text(origin, "singleNodeExcuse"),
            tests,
            field(origin, "healthTests").texts()),
        new EvidenceKnowledge.Failures(
            field(failures, "whenFalse").texts(),
            field(failures, "whenTrue").texts(),
            field(failures, "words").texts(),
            field(failures, "donePhases").texts()),
        new EvidenceKnowledge.FileOrder(
            field(field(root, "fileOrder"), "earlier").texts(),
            field(field(root, "fileOrder"), "later").texts()));
  }

  private static ConditionStatus conditionStatus(YamlNode yaml) {
    String[] parts = yaml.text().orElseThrow().split("=", 2);
    return new ConditionStatus(parts[0], parts[1]);
  }

  /** The values of the keys that name a kind. */
  private static <T> Map<Kind, T> byKind(YamlNode map, Function<YamlNode, T> read) {
    Map<Kind, T> values = new EnumMap<>(Kind.class);
    map.entries()
        .forEach((key, value) -> Kind.named(key).ifPresent(k -> values.put(k, read.apply(value))));
    return values;
  }

  private static YamlNode field(YamlNode map, String key) {
    return requireNonNull(map.entries().get(key), key);
  }

  private static String text(YamlNode map, String key) {
    return field(map, key).text().orElseThrow();
  }
}
