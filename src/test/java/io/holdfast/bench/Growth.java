package io.holdfast.bench;

import io.holdfast.bench.Stopwatch.Command;
import io.holdfast.bench.Stopwatch.Times;
import io.holdfast.testing.FakeMonitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.function.IOFunction;

/** Times each dimension of the input at its usual size and at ten times that. */
record Growth(Path work, String holdfast) {
  private static final String COUNT = "count(Progressing=True)<=3";

  private record Dimension(String name, IOFunction<Integer, Command> atScale) {}

  private List<Dimension> dimensions() {
    return List.of(
        new Dimension(
            "1,000 violations and 250 nodes, all listed",
            scale -> listed("nodes", SyntheticContext.nodes(1000 * scale, 250 * scale))),
        new Dimension(
            "1,000 violations and 1,000 pods, all listed",
            scale -> listed("pods", SyntheticContext.pods(1000 * scale, 1000 * scale))),
        new Dimension(
            "20,000 changes of 500 subjects, counted",
            scale ->
                Command.of(
                    1,
                    holdfast,
                    "check",
                    SyntheticCounts.write(
                        work.resolve("changes-" + scale + ".csv"), 500, 20_000 * scale),
                    "--assert",
                    COUNT)),
        new Dimension(
            "500 subjects with 20 changes each, counted",
            scale ->
                Command.of(
                    1,
                    holdfast,
                    "check",
                    SyntheticCounts.write(
                        work.resolve("subjects-" + scale + ".csv"), 500 * scale, 10_000 * scale),
                    "--assert",
                    COUNT)),
        new Dimension(
            "200,000 lines of unrecognised text",
            scale ->
                new Command(
                    3,
                    Files.writeString(
                        work.resolve("text-" + scale), "some line\n".repeat(200_000 * scale)),
                    List.of(holdfast, "check", "-"))));
  }

  private Command listed(String name, FakeMonitor monitor) throws IOException {
    String text = monitor.intervals('C');
    Path file = Files.writeString(work.resolve(name + "-" + text.length() + ".json"), text);
    return Command.of(1, holdfast, "check", file, "--assert", "Available=True", "--format", "json");
  }

  void print(Stopwatch stopwatch) throws IOException, InterruptedException {
    System.out.println("\n| Usual size | Time | At ten times the size | Ratio |");
    System.out.println("| --- | --- | --- | --- |");
    for (Dimension dimension : dimensions()) {
      List<Times> times =
          stopwatch.inTurn(List.of(dimension.atScale().apply(1), dimension.atScale().apply(10)));
      System.out.printf(
          Locale.ROOT,
          "| %s | %.2f s | %.2f s | %.1f |%n",
          dimension.name(),
          times.get(0).median(),
          times.get(1).median(),
          times.get(1).ratioTo(times.get(0)));
    }
  }
}
