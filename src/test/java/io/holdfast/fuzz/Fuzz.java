package io.holdfast.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.holdfast.app.Checker;
import io.holdfast.app.Inputs;
import io.holdfast.app.RuleJobs;
import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Selection;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.link.Link;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.Terminal;
import io.holdfast.rules.lint.Linter;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.source.Limit;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Progress;
import io.holdfast.source.RemoteRuns;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Jazzer's targets, one for each parser: see {@code .ci/fuzz}. Any input may be refused, but none
 * may crash holdfast, and a recording that is damaged may not pass.
 */
public final class Fuzz {
  private static final OpenShiftKnowledge KNOWLEDGE = OpenShiftKnowledge.builtIn();
  private static final Checker CHECKER =
      new Checker(RuleLoader.Choice.DEFAULT, Selection.NONE, Gate.DEFAULT, KnownCauses.BUILT_IN);

  /**
   * What each target does with its bytes. A recording's reader is chosen by its content, so those
   * targets differ in their seeds.
   */
  static final Map<String, Consumer<byte[]>> TARGETS =
      Map.of(
          "paste",
          Fuzz::recording,
          "log",
          Fuzz::recording,
          "table",
          Fuzz::recording,
          "json",
          Fuzz::recording,
          "yaml",
          Fuzz::recording,
          "archive",
          Fuzz::recording,
          "intervals",
          Fuzz::intervals,
          "link",
          data -> assertFalse(Link.parse(new String(data, UTF_8)).toString().contains("/../")),
          "rules",
          Fuzz::rules);

  private static Consumer<byte[]> target = Fuzz::recording;

  private Fuzz() {}

  /** Writes the seeds of each target into a folder of its name. */
  public static void main(String[] args) throws IOException {
    for (String name : TARGETS.keySet()) {
      Path folder = Files.createDirectories(Path.of(args[0], name));
      List<byte[]> seeds = Seeds.of(name);
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(folder.resolve("seed-" + i), seeds.get(i));
      }
    }
  }

  public static void fuzzerInitialize(String[] args) {
    target = TARGETS.get(args[0]);
  }

  public static void fuzzerTestOneInput(byte[] data) {
    run(target, data);
  }

  static void run(Consumer<byte[]> target, byte[] data) {
    try {
      target.accept(data);
    } catch (BadInputException e) {
      assertFalse(e.problems().isEmpty());
    }
  }

  private static CheckReport check(byte[] data, long longestScalar) {
    return CHECKER.check(
        new Inputs(
            new Sources(
                List.of("-"),
                new ByteArrayInputStream(data),
                new LimitTracker(Map.of(Limit.TOTAL_SIZE, 1L << 24, Limit.SCALAR, longestScalar)),
                Progress.SILENT,
                RemoteRuns.NONE),
            null,
            UserOverrides.NOTHING,
            PasteOptions.NONE,
            true,
            false,
            null));
  }

  /** Compares the fast scanner with the JSON parser. A low scalar limit disables the scanner. */
  private static void intervals(byte[] data) {
    Recording scanned = check(data, Limit.SCALAR.defaultValue()).recording();
    Recording plain = check(data, 100_000).recording();
    assertEquals(plain.warnings(), scanned.warnings());
    assertEquals(plain.end(), scanned.end());
    assertEquals(
        plain.subjects().values().stream().map(History::pods).toList(),
        scanned.subjects().values().stream().map(History::pods).toList());
  }

  private static void recording(byte[] data) {
    CheckReport report = check(data, Limit.SCALAR.defaultValue());
    assertFalse(
        report.recording().isDamaged()
            && List.of(Outcome.Answer.PASS, Outcome.Answer.WARN)
                .contains(report.outcome().answer()));
    try {
      ReportFormat.ofCheck()
          .get(0)
          .writer()
          .write(report, new ReportOptions(Terminal.PLAIN), Writer.nullWriter());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Rule files with their expressions, and rule tests with their timelines. */
  private static void rules(byte[] data) {
    try {
      boolean tests = new String(data, UTF_8).contains("tests:");
      Path file = Files.createTempFile("holdfast-fuzz", tests ? ".test.yaml" : ".yaml");
      try {
        Files.write(file, data);
        Linter.lint(List.of(file.toString()), KNOWLEDGE);
        if (tests) {
          RuleJobs.test(List.of(file.toString()));
        }
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
