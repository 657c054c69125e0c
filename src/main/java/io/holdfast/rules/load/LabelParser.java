package io.holdfast.rules.load;

import io.holdfast.rules.LabelSelector;
import io.holdfast.rules.LabelSelector.Requirement;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Parses a label selector, as {@code kubectl -l} takes it or as a manifest has it. */
final class LabelParser {
  private static final String KEY = "(?:[a-z0-9][a-z0-9.-]*+/)?[A-Za-z0-9][\\w.-]*+";
  private static final Pattern EXISTS = Pattern.compile("(!?)\\s*+(" + KEY + ")");
  private static final Pattern EQUALS =
      Pattern.compile("(" + KEY + ")\\s*+(==?|!=)\\s*+([\\w.-]*+)");
  private static final Pattern IN =
      Pattern.compile("(" + KEY + ")\\s++(in|notin)\\s*+\\((\\s*+[\\w.-][\\w.,\\s-]*+)\\)");

  private LabelParser() {}

  static LabelSelector parse(YamlNode yaml) {
    if (!yaml.isMapping()) {
      return yaml.as(LabelParser::parse).orElse(LabelSelector.ANY);
    }
    List<String> parts = new ArrayList<>();
    yaml.entries()
        .forEach(
            (key, value) -> {
              switch (key) {
                case "matchLabels" ->
                    value
                        .entries()
                        .forEach((label, text) -> parts.add(label + "=" + text.text().orElse("")));
                case "matchExpressions" ->
                    value.items().forEach(item -> parts.add(expression(item)));
                default -> parts.add(key + "=" + value.text().orElse(""));
              }
            });
    return yaml.reporter().attempt(() -> parse(String.join(",", parts))).orElse(LabelSelector.ANY);
  }

  private static String expression(YamlNode yaml) {
    Fields fields = yaml.fields(List.of("key", "operator", "values"));
    String key = fields.require("key").flatMap(YamlNode::text).orElse("key");
    String operator =
        fields
            .require("operator")
            .flatMap(value -> value.oneOf(List.of("In", "NotIn", "Exists", "DoesNotExist")))
            .orElse("Exists");
    return switch (operator) {
      case "Exists" -> key;
      case "DoesNotExist" -> "!" + key;
      default ->
          "%s %s (%s)"
              .formatted(
                  key,
                  operator.toLowerCase(Locale.ROOT),
                  String.join(",", fields.get("values").map(YamlNode::texts).orElse(List.of())));
    };
  }

  private static LabelSelector parse(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(
          "'labels' is empty; a selector that begins with ! needs quotes");
    }
    // A comma inside parentheses separates values.
    return new LabelSelector(
        Stream.of(text.split(",(?![^()]*+\\))", -1))
            .map(part -> requirement(part.strip()))
            .toList());
  }

  private static Requirement requirement(String text) {
    Matcher exists = EXISTS.matcher(text);
    if (exists.matches()) {
      return new Requirement(exists.group(2), List.of(), !exists.group(1).isEmpty());
    }
    Matcher equals = EQUALS.matcher(text);
    if (equals.matches()) {
      return new Requirement(
          equals.group(1), List.of(equals.group(3)), equals.group(2).equals("!="));
    }
    Matcher in = IN.matcher(text);
    List<String> values =
        in.matches()
            ? Stream.of(in.group(3).split(",", -1)).map(String::strip).toList()
            : List.of();
    if (values.isEmpty() || values.stream().anyMatch(StringUtils::containsWhitespace)) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is no label selector such as app, !app, app=web, app!=web, app in (a,b) or app"
              + " notin (a,b)");
    }
    return new Requirement(in.group(1), values, in.group(2).equals("notin"));
  }
}
