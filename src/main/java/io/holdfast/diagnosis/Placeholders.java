package io.holdfast.diagnosis;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Fills in the placeholders of a known cause, such as {@code {name}}. */
record Placeholders(Map<String, String> values) {
  static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w++)\\}");
  static final List<String> BUILT_IN =
      List.of("kind", "namespace", "name", "age", "component", "operatorNamespace");

  /** A command may be pasted into a shell, so only such text from a recording goes into one. */
  private static final Pattern SAFE = Pattern.compile("\\w[\\w.:/-]*+");

  private static final Pattern NAMESPACE_OPTION = Pattern.compile(" -n \\{(\\w++)\\}");

  /** {@code groups} are the named groups of the cause's expression. */
  static Placeholders of(Fault fault, Map<String, String> groups, OpenShiftKnowledge knowledge) {
    Subject subject = fault.subject();
    Optional<OpenShiftKnowledge.Operator> operator = knowledge.operator(subject);
    Map<String, String> values = new HashMap<>();
    values.put("kind", subject.kind().storedName().toLowerCase(Locale.ROOT));
    values.put("namespace", subject.namespace());
    values.put("name", subject.name());
    values.put("age", fault.age() == null ? "an unknown time" : Durations.format(fault.age()));
    values.put(
        "component", operator.map(OpenShiftKnowledge.Operator::component).orElse("that owns it"));
    values.put(
        "operatorNamespace",
        operator
            .flatMap(known -> known.pods().stream().findFirst())
            .map(pods -> StringUtils.substringBefore(pods, "/"))
            .orElse(""));
    values.putAll(groups);
    return new Placeholders(values);
  }

  Diagnosis fill(Diagnosis words) {
    return new Diagnosis(
        words.id(),
        text(words.says()),
        text(words.detail()),
        text(words.means()),
        words.look().stream().map(this::command).toList(),
        text(words.fix()),
        words.runbook(),
        words.follows());
  }

  /** The slash after a namespace that is empty is left out. */
  private String text(String template) {
    String known = template;
    for (String key : values.keySet()) {
      known = valueOf(key).isEmpty() ? known.replace("{" + key + "}/", "") : known;
    }
    return PLACEHOLDER
        .matcher(known)
        .replaceAll(found -> Matcher.quoteReplacement(valueOf(found.group(1))));
  }

  /**
   * An unknown namespace is left out, and any other unknown or unsafe value is written as NAME is.
   */
  private String command(String template) {
    String scoped =
        NAMESPACE_OPTION
            .matcher(template)
            .replaceAll(
                found ->
                    !valueOf(found.group(1)).isEmpty()
                        ? "$0"
                        : template.matches("oc get \\S++ -n .*") ? " -A" : "");
    return PLACEHOLDER
        .matcher(scoped)
        .replaceAll(
            found ->
                SAFE.matcher(valueOf(found.group(1))).matches()
                    ? valueOf(found.group(1))
                    : found.group(1).toUpperCase(Locale.ROOT));
  }

  private String valueOf(String key) {
    return values.getOrDefault(key, "");
  }
}
