package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs the script of {@code deploy/prow} as ci-operator runs a step. */
public final class ProwStep {
  private ProwStep() {}

  /** {@code job} holds Prow's variables. The step's artifacts go into {@code folder}. */
  public static Run run(Path folder, Map<String, String> job, FakeStorage storage)
      throws IOException, InterruptedException {
    Path command = Files.createDirectories(folder.resolve("bin")).resolve("holdfast");
    Files.writeString(
        command,
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 %s \"$@\"\n"
            .formatted(System.getProperty("java.home"), Main.class.getName()));
    assertTrue(command.toFile().setExecutable(true));
    ProcessBuilder builder =
        new ProcessBuilder("bash", "deploy/prow/holdfast-commands.sh").redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(job);
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                command.getParent() + ":" + System.getenv("PATH"),
                "CLASSPATH",
                System.getProperty("java.class.path"),
                "ARTIFACT_DIR",
                folder.toString(),
                "XDG_CACHE_HOME",
                folder.toString(),
                "STORAGE_EMULATOR_HOST",
                storage.address()));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, "");
  }
}
