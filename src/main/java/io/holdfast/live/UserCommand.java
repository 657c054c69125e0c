package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.timeline.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command that runs while the cluster is recorded. It shares holdfast's standard streams. */
public final class UserCommand implements AutoCloseable {
  /**
   * How long a command may take to end after SIGTERM. A pod has 30 seconds for that and for the
   * report.
   */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final Duration LAST_OUTPUT = Duration.ofSeconds(1);

  private final String program;
  private final Process process;
  private final Thread copier;

  /**
   * Throws {@link BadInputException} if the command cannot be started.
   *
   * @param output where its standard output goes; null for holdfast's own
   */
  public UserCommand(List<String> words, Map<String, String> environment, @Nullable Writer output) {
    program = words.get(0);
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .inheritIO()
            .redirectOutput(
                output == null ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
    // What is not touched keeps its bytes, even if they are not valid text.
    builder.environment().keySet().retainAll(environment.keySet());
    environment.forEach(
        (name, value) -> {
          if (!value.equals(builder.environment().get(name))) {
            builder.environment().put(name, value);
          }
        });
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot run "
              + program
              + ": "
              + Objects.toString(e.getMessage(), "")
                  .replaceFirst("(?s).*(error[=:] ?\\d+,? )", ""));
    }
    copier =
        new Thread(
            () -> copy(output == null ? Writer.nullWriter() : output), "holdfast-command-output");
    copier.setDaemon(true);
    copier.start();
  }

  /**
   * Throws {@link BadInputException} if there is no such program, so that a typo is found before
   * anything is done.
   */
  public static void requireRunnable(String program, Map<String, String> environment) {
    Stream<File> places =
        program.contains(File.separator)
            ? Stream.of(new File(program))
            : Stream.of(
                    environment.getOrDefault("PATH", "/bin:/usr/bin").split(File.pathSeparator, -1))
                .map(folder -> new File(folder.isEmpty() ? "." : folder, program));
    // Windows adds extensions of its own to the name.
    if (File.separatorChar == '/' && places.noneMatch(file -> file.isFile() && file.canExecute())) {
      throw new BadInputException(
          "cannot run "
              + program
              + ": "
              + (program.contains("/") && new File(program).exists()
                  ? "it is not executable"
                  : "no such program"));
    }
  }

  private void copy(Writer output) {
    char[] buffer = new char[1 << 12];
    try (Reader in = process.inputReader(UTF_8)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        output.write(buffer, 0, count);
        output.flush();
      }
    } catch (IOException e) {
      // The command was stopped.
    }
  }

  /** Its first word. The others are never shown or saved, since they may hold a password. */
  public String program() {
    return program;
  }

  /** Empty while it runs. */
  public OptionalInt exitCode() {
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  /**
   * If the command still runs, sends SIGTERM to it and to all that it has started, and SIGKILL
   * after a while.
   */
  public void stop() throws InterruptedException {
    if (process.isAlive()) {
      List<ProcessHandle> all = family().toList();
      all.forEach(ProcessHandle::destroy);
      for (long waited = 0;
          waited < GRACE.toMillis() && all.stream().anyMatch(UserCommand::runs);
          waited += 50) {
        TimeUnit.MILLISECONDS.sleep(50);
      }
      all.stream()
          .flatMap(one -> Stream.concat(Stream.of(one), one.descendants()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      process.waitFor(LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS);
    }
    copier.join(LAST_OUTPUT.toMillis());
  }

  /**
   * In a container, nothing may reap an orphan that has ended. It then counts as alive, but has no
   * command.
   */
  private static boolean runs(ProcessHandle one) {
    return one.isAlive() && one.info().command().isPresent();
  }

  private Stream<ProcessHandle> family() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants());
  }

  /** Leaves no command running if holdfast itself fails. */
  @Override
  public void close() {
    if (process.isAlive()) {
      family().toList().forEach(ProcessHandle::destroy);
    }
  }
}
