package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.cli.Main;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * {@code holdfast watch} in the background, around a command that waits until the test lets it end.
 */
final class RunningWatch {
  final Path saved;
  private final Path folder;
  private final CompletableFuture<Run> run;

  /** Null if it runs in the test's JVM. */
  final Process process;

  private RunningWatch(Path parent, Path kubeconfig, String heap, Object... options)
      throws Exception {
    folder = Files.createTempDirectory(parent, "watch");
    saved = folder.resolve("run.jsonl");
    List<Object> args =
        new ArrayList<>(
            List.of(
                "watch",
                "--kubeconfig",
                kubeconfig,
                "--save",
                saved,
                "--format",
                "json",
                "--timeout",
                "2m"));
    args.addAll(List.of(options));
    args.addAll(
        List.of(
            "--",
            "sh",
            "-c",
            "echo $$ > \"$0/pid\"; touch \"$0/started\"; while [ -e \"$0/started\" ]; do sleep 0.1;"
                + " done",
            folder));
    if (heap == null) {
      process = null;
      run = CompletableFuture.supplyAsync(() -> inProcess(args), work -> new Thread(work).start());
    } else {
      process =
          new ProcessBuilder(java(heap, args))
              .redirectOutput(folder.resolve("out").toFile())
              .redirectError(folder.resolve("err").toFile())
              .start();
      run =
          process.onExit().thenApply(ended -> new Run(ended.exitValue(), read("out"), read("err")));
    }
    LocalCluster.await(
        "the command has started", () -> Files.exists(folder.resolve("started")) || run.isDone());
    assertTrue(Files.exists(folder.resolve("started")), () -> run.join().toString());
  }

  /** Returns when the command has started. */
  static RunningWatch start(Path folder, Path kubeconfig, Object... options) throws Exception {
    return new RunningWatch(folder, kubeconfig, null, options);
  }

  /** The same in a JVM of its own, which runs the built jar if {@code holdfast.jar} names it. */
  static RunningWatch startProcess(Path folder, Path kubeconfig, Object... options)
      throws Exception {
    return new RunningWatch(folder, kubeconfig, "256m", options);
  }

  /** Runs a command line whose environment names no cluster. */
  static Run inProcess(Object... args) {
    return Run.in(Map.of("PATH", System.getenv("PATH")), new byte[0], args);
  }

  static List<String> java(String heap, List<Object> args) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("holdfast.jar", System.getProperty("java.class.path")),
                Main.class.getName()),
            args.stream())
        .map(Object::toString)
        .toList();
  }

  void awaitLine(String text) throws Exception {
    LocalCluster.await("the recording has " + text, () -> Files.readString(saved).contains(text));
  }

  boolean commandRuns() {
    return ProcessHandle.of(Long.parseLong(read("pid").strip()))
        .filter(one -> one.info().command().isPresent())
        .isPresent();
  }

  /** Lets the command end. */
  Run finish() throws Exception {
    Files.delete(folder.resolve("started"));
    return awaitEnd();
  }

  Run awaitEnd() throws Exception {
    LocalCluster.await("the watch has ended", run::isDone);
    return run.join();
  }

  private String read(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
