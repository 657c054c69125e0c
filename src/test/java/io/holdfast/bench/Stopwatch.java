package io.holdfast.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times whole processes in turn, so that a change in the machine's load affects all alike. */
record Stopwatch(Path work, int rounds) {
  /**
   * {@code exit} is the code that shows that the work was done. {@code input} is its standard
   * input.
   */
  record Command(int exit, Path input, List<Object> words) {
    static Command of(int exit, Object... words) {
      return new Command(exit, Path.of("/dev/null"), List.of(words));
    }
  }

  /** One command's rounds. */
  record Times(List<Double> seconds, long peakMebibytes) {
    double median() {
      return median(seconds::get);
    }

    /** The median of each round's ratio. */
    double ratioTo(Times other) {
      return median(round -> seconds.get(round) / other.seconds.get(round));
    }

    private double median(IntToDoubleFunction ofRound) {
      return IntStream.range(0, seconds.size())
          .mapToDouble(ofRound)
          .sorted()
          .toArray()[seconds.size() / 2];
    }
  }

  /** The first command also runs once beforehand, which brings the input into memory. */
  List<Times> inTurn(List<Command> commands) throws IOException, InterruptedException {
    run(commands.get(0));
    List<List<Double>> seconds =
        Stream.<List<Double>>generate(ArrayList::new).limit(commands.size()).toList();
    long[] peaks = new long[commands.size()];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < commands.size(); i++) {
        seconds.get(i).add(run(commands.get(i)));
        peaks[i] =
            Math.max(
                peaks[i], Long.parseLong(Files.readString(work.resolve("memory")).strip()) / 1024);
      }
    }
    return IntStream.range(0, commands.size())
        .mapToObj(i -> new Times(seconds.get(i), peaks[i]))
        .toList();
  }

  /** Returns the seconds that it took. */
  double run(Command command) throws IOException, InterruptedException {
    List<String> words =
        Stream.concat(
                Stream.of("time", "-q", "-f", "%M", "-o", work.resolve("memory")),
                command.words().stream())
            .map(Object::toString)
            .toList();
    long start = System.nanoTime();
    int exit =
        new ProcessBuilder(words)
            .redirectInput(command.input().toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor();
    if (exit != command.exit()) {
      throw new IOException(command.words() + " exited with " + exit);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
