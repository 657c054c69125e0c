package io.holdfast.diagnosis;

import io.holdfast.diagnosis.KnownCause.Example;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** The user's causes and the built-in ones. The first that matches a fault gives its diagnosis. */
public final class KnownCauses {
  public static final KnownCauses BUILT_IN = new KnownCauses(List.of());
  private static final String PACKED = "causes.yaml";

  private final List<KnownCause> own;
  private final Map<String, Search> compiled = new ConcurrentHashMap<>();

  /** A healthy cluster has no fault to look up, so the file is loaded on first use. */
  private static final class Loaded {
    static final List<KnownCause> CAUSES =
        new CauseFileReader(new Problems(), false).read(RuleFile.packed(PACKED));
  }

  private KnownCauses(List<KnownCause> own) {
    this.own = own;
  }

  /**
   * Loads the user's files, and tries their examples. Throws {@code BadInputException} for
   * mistakes.
   */
  public static KnownCauses with(List<Path> files) {
    return files.isEmpty()
        ? BUILT_IN
        : checked(files.stream().map(file -> new RuleFile(file, false)).toList());
  }

  /** Checks the built-in file as a user's is checked, and returns its entries. */
  static List<KnownCause> checkedBuiltIn() {
    return checked(List.of(RuleFile.packed(PACKED))).own;
  }

  private static KnownCauses checked(List<RuleFile> files) {
    Problems problems = new Problems();
    KnownCauses causes =
        new KnownCauses(
            files.stream()
                .flatMap(file -> new CauseFileReader(problems, true).read(file).stream())
                .toList());
    problems.requireNone();
    for (KnownCause cause : causes.own) {
      for (Example example : cause.examples()) {
        Diagnosis found = causes.diagnose(example.fault());
        String summary = found.says() + ": " + found.detail();
        if (!found.id().equals(cause.words().id())) {
          problems
              .at(example.source())
              .error(
                  "this example is not matched by "
                      + cause.words().id()
                      + (found.id().isEmpty() ? "" : ", but by " + found.id()));
        } else if (!summary.contains(example.gives())) {
          problems
              .at(example.source())
              .error("this example gives '" + summary + "', and not '" + example.gives() + "'");
        }
      }
    }
    problems.requireNone();
    return causes;
  }

  /** Returns {@link Diagnosis#NONE} if no cause matches. */
  public Diagnosis diagnose(Fault fault) {
    // Each object that passes an error up escapes its quotes once more, and a paste wraps its
    // lines.
    String message = fault.message().replaceAll("\\\\++\"", "\"").replaceAll("\\s++", " ");
    return firstMatch(own, Search::linear, fault, message)
        .or(() -> firstMatch(Loaded.CAUSES, Search::fast, fault, message))
        .orElse(Diagnosis.NONE);
  }

  private Optional<Diagnosis> firstMatch(
      List<KnownCause> causes, Function<String, Search> compile, Fault fault, String message) {
    for (KnownCause cause : causes) {
      Map<String, String> groups = new HashMap<>();
      BiPredicate<String, String> finds =
          (regex, text) ->
              regex.isEmpty() || compiled.computeIfAbsent(regex, compile).find(text, groups);
      if (cause.isFor(fault)
          && finds.test(cause.state(), fault.state())
          && finds.test(cause.reason(), fault.reason())
          && finds.test(cause.message(), message)) {
        return Optional.of(
            Placeholders.of(fault, groups, OpenShiftKnowledge.builtIn()).fill(cause.words()));
      }
    }
    return Optional.empty();
  }
}
