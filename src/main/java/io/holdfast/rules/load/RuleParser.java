package io.holdfast.rules.load;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.load.YamlNode.Fields;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Spelling;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one rule, or one exception, from its YAML. */
public record RuleParser(Vocabulary vocabulary) {
  private static final List<String> FORMS =
      List.of("never", "always", "neverStarts", "eventually", "transitions");

  /** The keys that refine a form, and the forms that take each. */
  private static final Map<String, List<String>> REFINEMENTS =
      Map.of(
          "longerThan", List.of("never", "always"),
          "sameReason", List.of("never", "always"),
          "times", List.of("neverStarts"),
          "within", List.of("neverStarts"));

  private static final List<String> CASE_KEYS =
      Stream.of(
              List.of("severity", "finding", "for", "onlyWhen", "skipWhen", "while", "testName"),
              FORMS,
              new TreeSet<>(REFINEMENTS.keySet()))
          .flatMap(Collection::stream)
          .toList();
  private static final List<String> RULE_KEYS =
      Stream.concat(
              Stream.of("id", "title", "why", "basedOn", "suite", "cases"), CASE_KEYS.stream())
          .toList();
  private static final List<String> EXCEPTION_KEYS =
      List.of(
          "id",
          "why",
          "rules",
          "subjects",
          "reason",
          "message",
          "while",
          "shorterThan",
          "measure",
          "ticket",
          "expires");

  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][\\w.:/-]*+");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w*+)\\}");

  Rule rule(YamlNode yaml) {
    Fields fields = yaml.named("the rule").fields(RULE_KEYS);
    List<Fields> cases =
        fields
            .get("cases")
            .map(
                list ->
                    nonEmpty(list, list.items()).stream().map(one -> inherit(fields, one)).toList())
            .orElse(List.of(fields));
    return new Rule(
        id(fields),
        fields.text("title").orElse("").strip(),
        fields.text("why").orElse("").strip(),
        fields.text("basedOn").orElse("").strip(),
        fields.text("suite").orElse(null),
        cases.stream().flatMap(one -> oneCase(one).stream()).toList(),
        true,
        yaml.place().source());
  }

  Exemption exception(YamlNode yaml) {
    Fields fields = yaml.named("the exception").fields(EXCEPTION_KEYS);
    needs(fields, "measure", "shorterThan");
    return new Exemption(
        id(fields),
        fields
            .require("rules")
            .map(list -> nonEmpty(list, list.texts()).stream().map(Glob::of).toList())
            .orElse(List.of()),
        fields
            .get("subjects")
            .map(list -> subjects(list, nonEmpty(list, list.oneOrMany())))
            .orElse(List.of()),
        fields.get("reason").flatMap(value -> value.text().map(value.place()::regex)).orElse(null),
        fields.get("message").flatMap(value -> value.text().map(value.place()::regex)).orElse(null),
        expr(fields.get("while")).orElse(null),
        duration(fields, "shorterThan"),
        expr(fields.get("measure")).orElse(null),
        fields.get("expires").flatMap(value -> value.as(RuleParser::date)).orElse(null),
        fields.text("ticket").orElse(null),
        fields.text("why").orElse("").strip(),
        yaml.place().source());
  }

  RuleSet.Remark remark(YamlNode yaml) {
    Fields fields = yaml.named("the remark").fields(List.of("when", "say", "surely"));
    return new RuleSet.Remark(
        expr(fields.require("when")).orElse(new Expr.InWindow(Names.CAPTURE)),
        fields.require("say").flatMap(YamlNode::text).orElse("").strip(),
        fields.get("surely").map(YamlNode::flag).orElse(false));
  }

  /** A name for an expression, or for the time from one to another. */
  Expr window(String name, YamlNode yaml) {
    Expr unread = new Expr.InWindow(name);
    if (!yaml.isMapping()) {
      return expr(Optional.of(yaml)).orElse(unread);
    }
    Fields fields = yaml.fields(List.of("from", "until"));
    return new Expr.Latch(
        name,
        expr(fields.require("from")).orElse(unread),
        expr(fields.require("until")).orElse(unread));
  }

  /** A case has its rule's keys, less the rule's form if it has one of its own. */
  private static Fields inherit(Fields rule, YamlNode yaml) {
    Fields own = yaml.named("the case").fields(CASE_KEYS);
    Map<String, YamlNode> all = new LinkedHashMap<>(rule.values());
    if (FORMS.stream().anyMatch(own.values()::containsKey)) {
      FORMS.forEach(all::remove);
    }
    all.putAll(own.values());
    return new Fields(own.owner(), all);
  }

  private Optional<Rule.Case> oneCase(Fields fields) {
    Selector selector = fields.get("for").map(this::selector).orElse(Selector.EVERY_OPERATOR);
    boolean warns =
        fields
            .get("severity")
            .flatMap(value -> value.oneOf(List.of("error", "warning")))
            .equals(Optional.of("warning"));
    Expr onlyWhen = expr(fields.get("onlyWhen")).orElse(null);
    String testName =
        fields
            .get("testName")
            .flatMap(name -> name.as(RuleParser::testName))
            .orElse(Rule.DEFAULT_TEST_NAME);
    Expr skipWhen = expr(fields.get("skipWhen")).orElse(null);
    Expr scope = expr(fields.get("while")).orElse(null);
    List<String> named = FORMS.stream().filter(fields.values()::containsKey).toList();
    if (named.size() != 1 && fields.owner().isMapping()) {
      String has = named.isEmpty() ? "" : ", and has " + String.join(" and ", named);
      fields
          .owner()
          .place()
          .error(fields.owner().name() + " needs exactly one of " + String.join(", ", FORMS) + has);
    }
    List<Form> forms = named.stream().flatMap(key -> form(key, fields).stream()).toList();
    return forms.stream()
        .findFirst()
        .map(
            form ->
                new Rule.Case(
                    selector,
                    warns ? Severity.WARNING : Severity.ERROR,
                    onlyWhen,
                    skipWhen,
                    scope,
                    form,
                    fields.text("finding").orElse(null),
                    testName));
  }

  private Optional<Form> form(String key, Fields fields) {
    REFINEMENTS.forEach(
        (refinement, forms) ->
            fields
                .get(refinement)
                .filter(value -> !forms.contains(key))
                .ifPresent(
                    value ->
                        value
                            .place()
                            .error(
                                "'"
                                    + refinement
                                    + "' goes with "
                                    + String.join(" or ", forms)
                                    + ", not with "
                                    + key)));
    Duration longerThan = duration(fields, "longerThan");
    boolean sameReason = fields.get("sameReason").map(YamlNode::flag).orElse(false);
    int times = fields.get("times").flatMap(value -> value.as(RuleParser::count)).orElse(1);
    Duration within = duration(fields, "within");
    needs(fields, "within", "times");
    if (sameReason) {
      needs(fields, "sameReason", "longerThan");
    }
    return switch (key) {
      case "never" -> expr(fields.get(key)).map(e -> new Form.Never(e, longerThan, sameReason));
      case "always" ->
          expr(fields.get(key)).map(e -> new Form.Never(new Expr.Not(e), longerThan, sameReason));
      case "neverStarts" -> expr(fields.get(key)).map(e -> new Form.NeverStarts(e, times, within));
      case "eventually" -> expr(fields.get(key)).map(Form.Eventually::new);
      default -> fields.get(key).map(this::transitions);
    };
  }

  private Form transitions(YamlNode yaml) {
    Fields fields = yaml.fields(List.of("of", "allow"));
    Optional<YamlNode> of = fields.require("of");
    Optional<String> signal =
        of.flatMap(
            value -> value.text().filter(name -> vocabulary.requireSignal(name, value.place())));
    Map<String, List<String>> allow = new TreeMap<>();
    for (Map.Entry<String, YamlNode> step :
        fields.require("allow").map(YamlNode::entries).orElse(Map.of()).entrySet()) {
      List<String> targets = step.getValue().texts();
      allow.put(step.getKey(), targets);
      signal.ifPresent(
          name ->
              Stream.concat(Stream.of(step.getKey()), targets.stream())
                  .forEach(value -> vocabulary.requireValue(name, value, step.getValue().place())));
    }
    return new Form.Transitions(signal.orElse(""), allow);
  }

  private Selector selector(YamlNode yaml) {
    Fields fields = yaml.fields(List.of("kind", "names", "namespaces", "except", "roster"));
    needs(fields, "roster", "names");
    List<String> kindNames = Kind.allNames();
    return new Selector(
        fields
            .get("kind")
            .map(
                list ->
                    nonEmpty(list, list.oneOrMany()).stream()
                        .flatMap(
                            kind ->
                                kind.named("'kind'").oneOf(kindNames).flatMap(Kind::named).stream())
                        .toList())
            .orElse(Selector.EVERY_OPERATOR.kinds()),
        fields
            .get("names")
            .map(list -> subjects(list, nonEmpty(list, list.oneOrMany())))
            .orElse(List.of()),
        fields
            .get("namespaces")
            .map(list -> nonEmpty(list, list.texts()).stream().map(Glob::of).toList())
            .orElse(List.of()),
        fields.get("except").map(list -> subjects(list, list.oneOrMany())).orElse(List.of()),
        fields.get("roster").map(YamlNode::flag).orElse(false));
  }

  private List<Glob> subjects(YamlNode list, List<YamlNode> items) {
    return items.stream()
        .flatMap(item -> item.text().stream())
        .map(name -> vocabulary.subjectGlob(name, list.place()))
        .toList();
  }

  private Optional<Expr> expr(Optional<YamlNode> yaml) {
    return yaml.flatMap(
        value -> value.as(text -> new ExprParser(text, vocabulary, value.place()).whole()));
  }

  private static String id(Fields fields) {
    Optional<YamlNode> id = fields.require("id");
    String text = id.flatMap(YamlNode::text).orElse(null);
    if (text != null && !ID.matcher(text).matches()) {
      id.orElseThrow()
          .place()
          .error("the id '" + text + "' may hold only letters, digits and . _ : / -");
    }
    return Objects.toString(text, "");
  }

  private static @Nullable Duration duration(Fields fields, String key) {
    return fields.get(key).flatMap(value -> value.as(Durations::parse)).orElse(null);
  }

  private static void needs(Fields fields, String key, String other) {
    if (fields.get(other).isEmpty()) {
      fields
          .get(key)
          .ifPresent(value -> value.place().error("'" + key + "' needs '" + other + "'"));
    }
  }

  /** An empty list would mean "all" or "none", and neither is likely to be meant. */
  private static <T> List<T> nonEmpty(YamlNode list, List<T> items) {
    if (items.isEmpty()) {
      list.place().error(list.name() + " lists nothing");
    }
    return items;
  }

  private static String testName(String template) {
    for (String name :
        PLACEHOLDER.matcher(template).results().map(found -> found.group(1)).toList()) {
      if (!Rule.PLACEHOLDERS.contains(name)) {
        throw new IllegalArgumentException(
            "unknown placeholder '{" + name + "}'" + Spelling.hint(name, Rule.PLACEHOLDERS));
      }
    }
    return template;
  }

  private static int count(String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException(
          "'times' must be a whole number from 1 up, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  public static LocalDate date(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("'" + text + "' is not a date such as 2027-06-30", e);
    }
  }
}
