package io.holdfast.rules.load;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.KindDeclaration;
import io.holdfast.rules.KindDeclaration.HealthCase;
import io.holdfast.rules.KindDeclaration.Level;
import io.holdfast.rules.syntax.ExprParser;
import io.holdfast.rules.syntax.ProblemReporter;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the names of kinds, and what a rule file declares under {@code kinds}. */
public record KindParser(Vocabulary vocabulary) {
  private static final List<String> LEVELS = Stream.of(Level.values()).map(Level::label).toList();

  /** The health that the built-in table declares for a kind. */
  public static List<HealthCase> builtInHealth(Kind kind, OpenShiftKnowledge knowledge) {
    Vocabulary vocabulary = new Vocabulary(knowledge);
    Problems problems = new Problems();
    ProblemReporter reporter = problems.at(FileLocation.of("kinds.yaml"));
    List<HealthCase> cases =
        vocabulary
            .signals()
            .about(
                List.of(KindPattern.of(kind)),
                () ->
                    kind.info().health().entrySet().stream()
                        .map(
                            one ->
                                new HealthCase(
                                    Level.of(one.getKey()),
                                    new ExprParser(one.getValue(), vocabulary, reporter)
                                        .expression()))
                        .toList());
    problems.requireNone();
    return cases;
  }

  /** {@code name} may end in its group, as in {@code Kafka.kafka.strimzi.io}. */
  static Optional<KindPattern> pattern(
      String name, @Nullable String group, ProblemReporter reporter) {
    if (name.equals(KindPattern.ANY.name())) {
      return Optional.of(new KindPattern(name, group));
    }
    String[] parts = name.split("\\.", 2);
    KindPattern pattern =
        new KindPattern(
            Kind.named(parts[0]).map(Kind::apiName).orElse(parts[0]),
            parts.length > 1 ? parts[1] : group);
    Optional<String> meant = pattern.group() == null ? Kind.mistypedAs(parts[0]) : Optional.empty();
    if (meant.isPresent() || Kind.parse(name).isEmpty() || !Character.isUpperCase(name.charAt(0))) {
      String hint = Spelling.hint(name, Kind.names(row -> !row.secret()));
      reporter.error(
          "'kind' cannot be '"
              + name
              + "'"
              + meant
                  .map(Spelling::didYouMean)
                  .orElse(
                      hint.endsWith("?")
                          ? hint
                          : "; write it as the object's own 'kind' does, such as Certificate"));
      return Optional.empty();
    }
    if (pattern.kind().info().secret()) {
      reporter.error("holdfast never reads a " + pattern.name());
      return Optional.empty();
    }
    return Optional.of(pattern);
  }

  /** The signals are declared first, so that the kind's health can use them. */
  void declare(String name, YamlNode yaml) {
    Fields fields = yaml.fields(List.of("group", "signals", "health"));
    pattern(name, fields.text("group").orElse(null), yaml.reporter())
        .ifPresent(
            kind -> {
              List<FieldSignal> signals = new ArrayList<>();
              fields
                  .entries("signals")
                  .forEach((signal, path) -> signal(kind, signal, path).ifPresent(signals::add));
              vocabulary.signals().declare(new KindDeclaration(kind, signals, List.of()));
              fields
                  .get("health")
                  .ifPresent(
                      health ->
                          vocabulary
                              .signals()
                              .declare(
                                  new KindDeclaration(
                                      kind,
                                      List.of(),
                                      vocabulary
                                          .signals()
                                          .about(List.of(kind), () -> health(health)))));
            });
  }

  private static Optional<FieldSignal> signal(KindPattern kind, String name, YamlNode path) {
    boolean builtIn =
        SignalDefinition.signalNames().contains(name)
            && (Names.isDerived(name) || SignalDefinition.of(name).appliesTo(kind.kind()))
            && !kind.kind().info().allSignals().containsKey(name);
    if (!Names.isField(name)) {
      path.error(
          "the name of a signal begins with a small letter, and has only letters and digits, unlike"
              + " '"
              + name
              + "'");
    } else if (builtIn) {
      path.error("'" + name + "' is a built-in signal; choose another name");
    }
    return path.as(text -> FieldSignal.parse(name, text));
  }

  private List<HealthCase> health(YamlNode yaml) {
    List<HealthCase> cases = new ArrayList<>();
    yaml.fields(LEVELS)
        .values()
        .forEach(
            (level, value) ->
                vocabulary
                    .expression(value)
                    .ifPresent(
                        when -> {
                          if (when.signalTests()
                              .anyMatch(test -> Names.HEALTH_SIGNALS.contains(test.signal()))) {
                            value.error(
                                "health cannot be declared by a signal that follows from it");
                          }
                          if (when.counts().findAny().isPresent()) {
                            value.error(
                                "an object's health cannot be declared by count, any or all");
                          }
                          cases.add(new HealthCase(Level.of(level), when));
                        }));
    return cases;
  }
}
