package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The real recordings and the generators beside the checkout, which a fresh clone lacks. */
public final class Shared {
  private static final Path ROOT = Path.of("..", "shared");

  private Shared() {}

  /** Skips the test if the data is missing, or fails it with {@code holdfast.requireRealData}. */
  public static Path path(String name) {
    if (Boolean.getBoolean("holdfast.requireRealData")) {
      assertTrue(Files.isDirectory(ROOT), "the real recordings are required at " + ROOT);
    }
    Assumptions.assumeTrue(Files.isDirectory(ROOT), "no real recordings at " + ROOT);
    return ROOT.resolve(name);
  }

  /** The two files of one real snapshot. */
  public static List<Path> snapshot(String name) {
    return Stream.of("co", "cv")
        .map(kind -> path("data/cluster/oc-upgrade-status/" + name + "-" + kind + ".yaml"))
        .toList();
  }

  /** Runs a program until it exits. Its standard error is merged into its output. */
  public static Run exec(Object... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .redirectErrorStream(true)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, "");
  }

  /** Runs {@code check --format json} in a JVM of its own with this much heap. */
  public static Run checkInHeap(String heap, Path input) throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return exec(
        java,
        "-Xmx" + heap,
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "check",
        "--format",
        "json",
        input);
  }
}
