package io.holdfast.rules.load;

import com.google.re2j.Pattern;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.LabelSelector;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.forms.FormSyntax;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Spelling;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the items of a rule file: rules, exceptions, remarks, windows and aliases. */
public record RuleParser(Vocabulary vocabulary) {
  private static final List<String> CASE_KEYS =
      Stream.of(
              List.of(
                  "severity",
                  "finding",
                  "for",
                  "onlyWhen",
                  "skipWhen",
                  "while",
                  "testName",
                  "required"),
              FormSyntax.allKeys(),
              FormSyntax.allOptions())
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

  private static final String ID = "[A-Za-z0-9][\\w.:/-]*+";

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
        cases.stream().flatMap(one -> ruleCase(one).stream()).toList(),
        true,
        yaml.reporter().source());
  }

  Exemption exception(YamlNode yaml) {
    Fields fields = yaml.named("the exception").fields(EXCEPTION_KEYS);
    fields.needs("measure", "shorterThan");
    return new Exemption(
        id(fields),
        fields.require("rules").map(RuleParser::globs).orElse(List.of()),
        fields.get("subjects").map(this::subjects).orElse(List.of()),
        regex(fields, "reason"),
        regex(fields, "message"),
        expr(fields, "while"),
        fields.duration("shorterThan"),
        expr(fields, "measure"),
        fields.as("expires", RuleParser::date).orElse(null),
        fields.text("ticket").orElse(null),
        fields.text("why").orElse("").strip(),
        yaml.reporter().source());
  }

  RuleSet.Remark remark(YamlNode yaml) {
    Fields fields = yaml.named("the remark").fields(List.of("when", "say", "surely"));
    return new RuleSet.Remark(
        fields
            .require("when")
            .flatMap(vocabulary::expression)
            .orElse(new Expr.InWindow(Names.CAPTURE)),
        fields.require("say").flatMap(YamlNode::text).orElse("").strip(),
        fields.flag("surely"));
  }

  void defineAlias(String name, YamlNode yaml) {
    yaml.text().ifPresent(target -> vocabulary.defineAlias(name, target, yaml.reporter()));
  }

  void defineGroup(String name, YamlNode yaml) {
    vocabulary.defineGroup(name, selector(yaml), yaml.reporter());
  }

  void defineWindow(String name, YamlNode yaml) {
    vocabulary.defineWindow(name, () -> window(name, yaml), yaml.reporter());
  }

  /** A window names an expression, or the time from one expression to another. */
  private Expr window(String name, YamlNode yaml) {
    Expr invalid = new Expr.InWindow(name);
    if (!yaml.isMapping()) {
      return vocabulary.expression(yaml).orElse(invalid);
    }
    Fields fields = yaml.fields(List.of("from", "until"));
    Expr from = fields.require("from").flatMap(vocabulary::expression).orElse(invalid);
    Expr until = fields.require("until").flatMap(vocabulary::expression).orElse(invalid);
    return new Expr.Latch(name, from, until);
  }

  /** A case inherits its rule's keys. If it has a form of its own, that replaces the rule's. */
  private static Fields inherit(Fields rule, YamlNode yaml) {
    Fields own = yaml.named("the case").fields(CASE_KEYS);
    Map<String, YamlNode> all = new LinkedHashMap<>(rule.values());
    if (FormSyntax.allKeys().stream().anyMatch(own::has)) {
      FormSyntax.allKeys().forEach(all::remove);
    }
    all.putAll(own.values());
    return new Fields(own.owner(), all);
  }

  private Optional<Rule.Case> ruleCase(Fields fields) {
    Selector selector = fields.get("for").map(this::selector).orElse(Selector.EVERY_OPERATOR);
    return vocabulary.signals().about(selector.patterns(), () -> ruleCase(fields, selector));
  }

  private Optional<Rule.Case> ruleCase(Fields fields, Selector selector) {
    Optional<String> level =
        fields.get("severity").flatMap(value -> value.oneOf(List.of("error", "warning")));
    Severity severity = level.equals(Optional.of("warning")) ? Severity.WARNING : Severity.ERROR;
    Expr onlyWhen = expr(fields, "onlyWhen");
    String testName = fields.as("testName", RuleParser::testName).orElse(Rule.DEFAULT_TEST_NAME);
    Expr skipWhen = expr(fields, "skipWhen");
    Expr scope = expr(fields, "while");
    Optional<Form> parsed = FormSyntax.parseCase(fields, vocabulary);
    String finding = parsed.flatMap(form -> fields.text("finding")).orElse(null);
    return parsed.map(
        form ->
            new Rule.Case(
                selector,
                severity,
                onlyWhen,
                skipWhen,
                scope,
                form,
                finding,
                testName,
                fields.flag("required")));
  }

  private Selector selector(YamlNode yaml) {
    Fields fields =
        yaml.fields(
            List.of(
                "kind", "group", "names", "namespaces", "except", "labels", "roster", "ifPresent"));
    fields.needs("roster", "names");
    fields.needs("group", "kind");
    String group = fields.text("group").orElse(null);
    List<KindPattern> kinds =
        fields
            .get("kind")
            .map(list -> kinds(list, group))
            .orElse(Selector.EVERY_OPERATOR.patterns());
    return vocabulary
        .signals()
        .about(
            kinds,
            () ->
                new Selector(
                    kinds,
                    fields.get("names").map(this::subjects).orElse(List.of()),
                    fields.get("namespaces").map(RuleParser::globs).orElse(List.of()),
                    fields.get("except").map(this::subjectsOrNone).orElse(List.of()),
                    fields.get("labels").map(LabelParser::parse).orElse(LabelSelector.ANY),
                    fields.flag("roster"),
                    fields.flag("ifPresent")));
  }

  private static List<KindPattern> kinds(YamlNode list, @Nullable String group) {
    return nonEmpty(list, list.oneOrMany()).stream()
        .flatMap(
            kind ->
                kind
                    .named("'kind'")
                    .text()
                    .flatMap(name -> KindParser.pattern(name, group, kind.reporter()))
                    .stream())
        .toList();
  }

  private static List<Glob> globs(YamlNode list) {
    return nonEmpty(list, list.texts()).stream().map(Glob::of).toList();
  }

  private List<Glob> subjects(YamlNode list) {
    nonEmpty(list, list.oneOrMany());
    return subjectsOrNone(list);
  }

  private List<Glob> subjectsOrNone(YamlNode list) {
    return list.texts().stream()
        .map(name -> vocabulary.subjectGlob(name, list.reporter()))
        .toList();
  }

  private @Nullable Expr expr(Fields fields, String key) {
    return fields.get(key).flatMap(vocabulary::expression).orElse(null);
  }

  private static @Nullable Pattern regex(Fields fields, String key) {
    return fields.get(key).flatMap(value -> value.text().map(value.reporter()::regex)).orElse(null);
  }

  private static String id(Fields fields) {
    Optional<YamlNode> yaml = fields.require("id");
    Optional<String> id = yaml.flatMap(YamlNode::text);
    if (id.isPresent() && !id.get().matches(ID)) {
      yaml.get().error("the id '" + id.get() + "' may hold only letters, digits and . _ : / -");
    }
    return id.orElse("");
  }

  /** An empty list would mean "all" or "none", and neither is likely to be meant. */
  private static <T> List<T> nonEmpty(YamlNode list, List<T> items) {
    if (items.isEmpty()) {
      list.error(list.name() + " lists nothing");
    }
    return items;
  }

  private static String testName(String template) {
    for (MatchResult found : Rule.PLACEHOLDER.matcher(template).results().toList()) {
      String name = found.group(1);
      if (!Rule.PLACEHOLDERS.contains(name)) {
        throw new IllegalArgumentException(
            "unknown placeholder '{" + name + "}'" + Spelling.hint(name, Rule.PLACEHOLDERS));
      }
    }
    return template;
  }

  public static LocalDate date(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("'" + text + "' is not a date such as 2027-06-30", e);
    }
  }
}
