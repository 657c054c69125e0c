package io.holdfast.rules.load;

import static java.util.Objects.requireNonNull;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Loads what is known of OpenShift from the file that is packed into the jar. */
public final class KnowledgeFile {
  private KnowledgeFile() {}

  public static OpenShiftKnowledge load() {
    ProblemReporter.Problems problems = new ProblemReporter.Problems();
    Map<String, YamlNode> root =
        RuleFile.packed("knowledge/openshift.yaml").parse(problems).orElseThrow().entries();
    Map<Kind, Map<String, String>> normal = new EnumMap<>(Kind.class);
    get(root, "normal")
        .entries()
        .forEach(
            (kind, values) ->
                normal.put(Kind.named(kind).orElseThrow(), each(values, KnowledgeFile::text)));
    Map<String, String> sign = each(get(root, "singleNode"), KnowledgeFile::text);
    OpenShiftKnowledge knowledge =
        new OpenShiftKnowledge(
            each(get(root, "operators"), KnowledgeFile::operator),
            normal,
            get(root, "conditions").texts(),
            each(get(root, "aliases"), id -> Subject.parse(text(id)).orElseThrow()),
            each(get(root, "factSpellings"), spellings -> each(spellings, KnowledgeFile::text)),
            Durations.parse(text(get(root, "sameChangeWithin"))),
            Durations.parse(text(get(root, "newFor"))),
            Durations.parse(text(get(root, "longestGapInJob"))),
            Durations.parse(text(get(root, "eventsLiveFor"))),
            Durations.parse(text(get(root, "eventsLagUpTo"))),
            Durations.parse(text(get(root, "sameCaptureWithin"))),
            Subject.operator(text(get(root, "progressesOnlyInUpgrades"))),
            new OpenShiftKnowledge.MessageHint(
                Subject.operator(get(sign, "operator")),
                get(sign, "condition"),
                get(sign, "messageContains")),
            nodes(get(root, "nodes").entries()),
            pods(get(root, "pods").entries()),
            olm(get(root, "csvs").entries()),
            whatIfs(get(root, "whatIfs").entries()),
            EvidenceKnowledgeFile.load(problems));
    problems.requireNone();
    return knowledge;
  }

  private static OpenShiftKnowledge.Nodes nodes(Map<String, YamlNode> fields) {
    return new OpenShiftKnowledge.Nodes(
        Subject.operator(text(get(fields, "operator"))),
        text(get(fields, "controlPlanePool")),
        each(get(fields, "faults"), YamlNode::texts),
        get(fields, "missedBy").texts());
  }

  private static OpenShiftKnowledge.Pods pods(Map<String, YamlNode> fields) {
    Function<String, Duration> length = key -> Durations.parse(text(get(fields, key)));
    return new OpenShiftKnowledge.Pods(
        length.apply("startingFor"),
        length.apply("leavingFor"),
        length.apply("togetherWithin"),
        get(fields, "oneShot").texts());
  }

  private static OpenShiftKnowledge.Olm olm(Map<String, YamlNode> fields) {
    return new OpenShiftKnowledge.Olm(
        get(fields, "events").items().stream()
            .map(item -> item.fields(List.of("reason", "message", "phase", "from")))
            .map(
                step ->
                    new OpenShiftKnowledge.CsvEvent(
                        step.text("reason").orElseThrow(),
                        step.text("message").orElse(""),
                        step.text("phase").orElseThrow(),
                        step.get("from").orElseThrow().texts()))
            .toList(),
        Integer.parseInt(text(get(fields, "loopRepeats"))));
  }

  private static OpenShiftKnowledge.WhatIfs whatIfs(Map<String, YamlNode> fields) {
    return new OpenShiftKnowledge.WhatIfs(
        Durations.parse(text(get(fields, "degradedInertia"))),
        get(fields, "longerInertias").items().stream().map(KnowledgeFile::inertia).toList(),
        get(fields, "unknownInertia").texts(),
        Durations.parse(text(get(fields, "recheckedEvery"))),
        each(get(fields, "runLevels"), KnowledgeFile::text),
        each(get(fields, "mirrors"), KnowledgeFile::text));
  }

  private static OpenShiftKnowledge.Inertia inertia(YamlNode yaml) {
    YamlNode.Fields row =
        yaml.fields(
            List.of(
                "of", "operators", "conditions", "since", "from", "notOn", "unsure", "inertia"));
    return new OpenShiftKnowledge.Inertia(
        row.text("of").orElseThrow(),
        row.get("operators").orElseThrow().texts(),
        row.get("conditions").map(YamlNode::texts).orElse(List.of()),
        row.text("since").orElse(null),
        row.text("from").orElse(null),
        row.text("notOn").orElse(null),
        row.get("unsure").map(YamlNode::flag).orElse(false),
        Durations.parse(row.text("inertia").orElseThrow()));
  }

  private static OpenShiftKnowledge.Operator operator(YamlNode yaml) {
    YamlNode.Fields fields =
        yaml.fields(List.of("component", "since", "rewritesTransitionTimes", "pods"));
    return new OpenShiftKnowledge.Operator(
        fields.text("component").orElseThrow(),
        fields.text("since").orElse(null),
        fields.get("rewritesTransitionTimes").map(YamlNode::flag).orElse(false),
        fields.get("pods").map(YamlNode::texts).orElse(List.of()));
  }

  private static <T> SortedMap<String, T> each(YamlNode map, Function<YamlNode, T> read) {
    SortedMap<String, T> values = new TreeMap<>();
    map.entries().forEach((key, value) -> values.put(key, read.apply(value)));
    return values;
  }

  private static <T> T get(Map<String, T> map, String key) {
    return requireNonNull(map.get(key), key);
  }

  private static String text(YamlNode yaml) {
    return yaml.text().orElseThrow();
  }
}
