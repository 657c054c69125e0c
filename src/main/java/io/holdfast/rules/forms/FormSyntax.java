package io.holdfast.rules.forms;

import io.holdfast.rules.Form;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * How a form is written in a rule file.
 *
 * @param key the key that selects the form
 * @param options the other keys that it takes
 * @param parser reports mistakes in these keys; returns nothing if {@code key} is absent or wrong
 */
public record FormSyntax(
    String key, List<String> options, BiFunction<Fields, Vocabulary, Optional<Form>> parser) {
  /** To add a form, write its class and list its syntax here. */
  private static List<FormSyntax> all() {
    return List.of(
        Never.NEVER, Never.ALWAYS, NeverStarts.SYNTAX, Eventually.SYNTAX, Transitions.SYNTAX);
  }

  public static List<String> allKeys() {
    return all().stream().map(FormSyntax::key).toList();
  }

  public static List<String> allOptions() {
    return all().stream().flatMap(form -> form.options.stream()).distinct().sorted().toList();
  }

  /** Parses the form of a case, and reports an error unless the case has exactly one. */
  public static Optional<Form> parseCase(Fields fields, Vocabulary vocabulary) {
    List<FormSyntax> given = all().stream().filter(form -> fields.has(form.key)).toList();
    YamlNode owner = fields.owner();
    if (given.size() != 1 && owner.isMapping()) {
      String has = given.isEmpty() ? "" : ", and has " + keys(given, " and ");
      owner.error(owner.name() + " needs exactly one of " + keys(all(), ", ") + has);
    }
    List<Form> forms =
        given.stream().flatMap(form -> form.parse(fields, vocabulary).stream()).toList();
    return forms.stream().findFirst();
  }

  private Optional<Form> parse(Fields fields, Vocabulary vocabulary) {
    fields
        .values()
        .forEach(
            (option, value) -> {
              List<FormSyntax> takers =
                  all().stream().filter(form -> form.options.contains(option)).toList();
              if (!takers.isEmpty() && !options.contains(option)) {
                value.error(
                    "'" + option + "' goes with " + keys(takers, " or ") + ", not with " + key);
                // Mistakes in the value of a misplaced option are reported too.
                var unused = takers.get(0).parser.apply(fields, vocabulary);
              }
            });
    return parser.apply(fields, vocabulary);
  }

  private static String keys(List<FormSyntax> forms, String separator) {
    return forms.stream().map(FormSyntax::key).collect(Collectors.joining(separator));
  }
}
