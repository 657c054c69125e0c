package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No command crashes, in any format, on any real recording or case. {@link Run} fails on exit 4.
 */
class EveryCommandTest {
  @TempDir Path reports;

  /** Each file, and each folder that is one recording. */
  static Stream<Path> inputs() throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (String root : List.of("data", "cases")) {
      try (Stream<Path> all = Files.walk(Shared.path(root))) {
        all.filter(
                path ->
                    path.getNameCount() > 3
                        && (Files.isRegularFile(path) || path.getNameCount() > 4))
            .sorted()
            .forEach(inputs::add);
      }
    }
    return inputs.stream();
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void everyCommandEndsWithAnAnswerOrACause(Path input) {
    assertAnswers(Run.of("check", input, "--show-inputs", reports("json", "xml", "md", "html")));
    // The other commands get a job's or a dump's files with their folder.
    if (input.toString().matches(".*/data/(ci|jobs|cluster/insights-sample)/[^/]+/.+")) {
      return;
    }
    List<Run> runs =
        List.of(
            Run.of("timeline", input, reports("json", "csv", "md", "html")),
            Run.of("explain", input, reports("json", "md")),
            Run.of(
                "replay",
                input,
                "--available-inertia",
                "30s",
                "--degraded-inertia",
                "10m",
                "--cvo-ignores-degraded",
                "--csv-no-retry",
                "--ride-out-disruption",
                reports("json", "md", "html")),
            Run.of("fleet", input, reports("json", "csv", "md", "html")),
            Run.of("rules", "suggest", input));
    runs.forEach(EveryCommandTest::assertAnswers);
  }

  private static void assertAnswers(Run run) {
    assertFalse((run.out() + run.err()).isBlank(), "exit " + run.exit() + " with no output");
    assertFalse((run.out() + run.err()).contains("internal error: java"), run.out());
  }

  private List<Object> reports(String... extensions) {
    return Stream.of(extensions)
        .<Object>map(extension -> List.of("--report", reports.resolve("report." + extension)))
        .toList();
  }
}
