package io.holdfast.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.holdfast.judge.NeededKinds;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.knowledge.WatchKnowledge;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Cuts the objects of one resource down to the fields that rules need. */
final class KeptFields {
  private final ApiResource resource;

  /** Each is the keys on the way to a field, without the places in lists. */
  private final Set<List<String>> paths = new LinkedHashSet<>();

  private final Branch root = new Branch();
  private final Set<String> unwanted;
  private final Set<String> minor;

  /** The paths as a tree. */
  private static final class Branch {
    final Map<String, Branch> byKey = new HashMap<>();
    final Map<String, Branch> byPrefix = new HashMap<>();
    boolean keepsAll;

    void add(List<String> path) {
      if (path.isEmpty()) {
        keepsAll = true;
        return;
      }
      String key = path.get(0);
      (key.endsWith("*") ? byPrefix : byKey)
          .computeIfAbsent(StringUtils.stripEnd(key, "*"), same -> new Branch())
          .add(path.subList(1, path.size()));
    }

    @Nullable Branch child(String key) {
      for (Map.Entry<String, Branch> prefix : byPrefix.entrySet()) {
        if (key.startsWith(prefix.getKey())) {
          return prefix.getValue();
        }
      }
      return keepsAll ? this : byKey.get(key);
    }
  }

  KeptFields(ApiResource resource, RuleSet rules) {
    this.resource = resource;
    WatchKnowledge knowledge = WatchKnowledge.builtIn();
    Kind kind = resource.kind();
    Stream<String> listed =
        Stream.of("*", kind.apiName())
            .flatMap(name -> knowledge.fields().getOrDefault(name, List.of()).stream());
    Stream<String> ofHealth =
        Stream.concat(
                HealthKnowledge.builtIn().partsIn().stream(),
                HealthKnowledge.builtIn().errorFields().stream())
            .map(key -> "status." + key);
    List<FieldSignal> signals = rules.request().fieldsOf(kind);
    Stream.concat(listed, kind.info().ownReader() ? Stream.empty() : ofHealth)
        .forEach(
            path ->
                addPath(
                    path.contains(".")
                        ? FieldSignal.parse("", path).paths().get(0)
                        : List.of(new FieldSignal.Key(path))));
    signals.forEach(signal -> signal.paths().forEach(this::addPath));
    paths.forEach(root::add);

    unwanted = new HashSet<>(knowledge.unwantedKeys());
    minor = new HashSet<>(knowledge.minorKeys());
    // The messages of ClusterVersion name the operators that the upgrade waits on.
    if (kind.equals(Kind.CLUSTER_VERSION)
        || rules.rules().stream().anyMatch(rule -> testsMessages(rule, kind, rules.exceptions()))) {
      minor.remove("message");
    }
    signals.stream()
        .flatMap(FieldSignal::keys)
        .forEach(
            key -> {
              unwanted.remove(key);
              minor.remove(key);
            });
  }

  private static boolean testsMessages(Rule rule, Kind kind, List<Exemption> exceptions) {
    boolean ofKind =
        !rule.exceptable()
            || rule.cases().stream()
                .map(NeededKinds::of)
                .anyMatch(
                    needed ->
                        needed.consults(kind)
                            || needed.judged().stream().anyMatch(pattern -> pattern.matches(kind)));
    List<Exemption> own =
        exceptions.stream()
            .filter(one -> rule.exceptable() && Glob.anyMatches(one.rules(), rule.id()))
            .toList();
    Stream<Expr> expressions =
        Stream.concat(
            rule.cases().stream().flatMap(Rule.Case::expressions),
            own.stream()
                .flatMap(one -> Stream.of(one.during(), one.measure()).filter(Objects::nonNull)));
    return ofKind
        && (own.stream().anyMatch(one -> one.message() != null)
            || expressions
                .flatMap(Expr::signalTests)
                .anyMatch(test -> test.field() == Expr.Field.MESSAGE));
  }

  private void addPath(List<FieldSignal.Step> steps) {
    List<String> keys = new ArrayList<>();
    for (FieldSignal.Step step : steps) {
      if (step instanceof FieldSignal.Key key) {
        keys.add(key.key());
      } else if (step instanceof FieldSignal.Where where) {
        paths.add(Stream.concat(keys.stream(), Stream.of(where.key())).toList());
      }
    }
    paths.add(keys);
  }

  Set<List<String>> paths() {
    return paths;
  }

  /**
   * The kept fields of an object. The API leaves the kind out of a List's items, so that is added.
   */
  ObjectNode of(JsonNode object) {
    ObjectNode kept =
        ApiClient.JSON
            .createObjectNode()
            .put("apiVersion", resource.apiVersion())
            .put("kind", resource.kindName());
    for (String part : List.of("metadata", "spec", "status")) {
      Branch branch = root.child(part);
      JsonNode value =
          branch == null
              ? null
              : cut(object.path(part), branch, part.equals("status") ? unwanted : Set.of());
      if (value != null) {
        kept.set(part, value);
      }
    }
    return kept;
  }

  /** Equal for two results of {@link #of} that differ in nothing that is worth a line. */
  String fingerprint(ObjectNode kept) {
    Branch everything = new Branch();
    everything.keepsAll = true;
    return DigestUtils.sha256Hex(
        kept.path("metadata").toString()
            + kept.path("spec")
            + cut(kept.path("status"), everything, minor));
  }

  /** Returns null if nothing of the value is kept. */
  private static @Nullable JsonNode cut(JsonNode value, Branch branch, Set<String> without) {
    if (value.isArray()) {
      ArrayNode items = ApiClient.JSON.createArrayNode();
      // An item of which nothing is kept stays as null, so that the others keep their places.
      value.forEach(item -> items.add(cut(item, branch, without)));
      return items;
    }
    if (!value.isObject()) {
      return branch.keepsAll && !value.isMissingNode() ? value : null;
    }
    ObjectNode fields = ApiClient.JSON.createObjectNode();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      Branch child = without.contains(field.getKey()) ? null : branch.child(field.getKey());
      JsonNode kept = child == null ? null : cut(field.getValue(), child, without);
      if (kept != null) {
        fields.set(field.getKey(), kept);
      }
    }
    return fields.isEmpty() && !branch.keepsAll ? null : fields;
  }
}
