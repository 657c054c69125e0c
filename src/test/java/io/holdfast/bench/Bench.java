package io.holdfast.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs holdfast and its peers in turn, as whole processes, and prints a table: see {@code
 * bench/run}.
 */
public final class Bench {
  private static final long MB = 1_000_000;
  private static final int RUNS = 100;
  private static final String COUNT = "count(Progressing=True)<=3";
  private static final Path REAL_LOG =
      Path.of("../shared/data/ci/4.18-aws-sno-micro/build-log.txt.gz");

  private final Path work;
  private final int rounds;
  private final List<String> only;

  private record Sample(double seconds, long mebibytes) {}

  /** {@code times} says how many times the peer's work holdfast does. */
  private record Peer(String name, int times, int exit, List<Object> command) {
    Peer(String name, Object... command) {
      this(name, 1, 0, List.of(command));
    }
  }

  private Bench(Path work, int rounds, List<String> only) {
    this.work = work;
    this.rounds = rounds;
    this.only = only;
  }

  /** The arguments are a folder for the inputs, the number of rounds, and the rows if not all. */
  public static void main(String[] args) throws IOException, InterruptedException {
    new Bench(Path.of(args[0]), Integer.parseInt(args[1]), List.of(args).subList(2, args.length))
        .run();
  }

  private void run() throws IOException, InterruptedException {
    Path go = work.resolve("load");
    time(List.of("./holdfast", "--version"), 0);
    System.out.println("| Work | Seconds | Peak MiB | Peer | Its seconds | Its MiB | Ratio |");
    System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
    if (wants("100mb")) {
      Path file = intervals("100mb", 100 * MB, 1);
      row(
          "100 MB of intervals",
          "check",
          file,
          new Peer("Go's load", go, file),
          new Peer(
              "jq", "jq", "[.items[] | select(.locator.keys.clusteroperator)] | length", file));
    }
    if (wants("1gb")) {
      Path file = intervals("1gb", 1000 * MB, 1);
      row("1 GB of intervals", "check", file, new Peer("Go's load", go, file));
    }
    Path packed = work.resolve("dump.tar.gz");
    if ((wants("tar") || wants("folder")) && !Files.exists(packed)) {
      new SyntheticDump().write(work.resolve("dump"), 1000 * MB);
      time(List.of("tar", "-czf", packed, "-C", work, "dump"), 0);
    }
    Peer gzip = new Peer("`gzip -dc`", "gzip", "-dc", packed);
    if (wants("tar")) {
      row(
          "1 GB must-gather, .tar.gz",
          "check",
          packed,
          gzip,
          new Peer("`tar -tzf`", "tar", "-tzf", packed));
    }
    if (wants("folder")) {
      row("1 GB must-gather, folder", "check", work.resolve("dump"), gzip);
    }
    if (wants("log")) {
      boolean real = Files.exists(REAL_LOG);
      row(
          real ? "A real build log" : "The sample build log",
          "check",
          real ? REAL_LOG : Path.of("samples/build-log"),
          new Peer(
              "a bare JVM",
              Path.of(System.getProperty("java.home"), "bin", "java"),
              "-cp",
              "target/test-classes",
              Bare.class.getName()));
    }
    if (wants("count")) {
      Path table = SyntheticCounts.write(work.resolve("100000.csv"), 100_000);
      Path half = SyntheticCounts.write(work.resolve("50000.csv"), 50_000);
      row(
          "A count over 5,000 subjects, 100,000 changes",
          List.of("./holdfast", "check", table, "--assert", COUNT),
          new Peer(
              "The same with 50,000, times 2",
              2,
              1,
              List.of("./holdfast", "check", half, "--assert", COUNT)));
    }
    if (wants("fleet")) {
      for (int run = 0; run < RUNS; run++) {
        intervals("fleet/run-" + run, 25 * MB, run);
      }
      row(
          "`fleet`, 100 runs of 25 MB",
          "fleet",
          work.resolve("fleet"),
          new Peer(
              "Go's load of one, times 100",
              RUNS,
              0,
              List.of(go, intervals("fleet/run-0", 25 * MB, 0))));
    }
  }

  private boolean wants(String row) {
    return only.isEmpty() || only.contains(row);
  }

  private Path intervals(String name, long size, long seed) throws IOException {
    Path file = work.resolve(name + "/e2e-events_20260301-090000.json");
    if (!Files.exists(file) || Files.size(file) < size) {
      new SyntheticRun(seed).write(file, size);
    }
    return file;
  }

  /** Every input has a fault, so any exit code but 1 means that the work was not done. */
  private void row(String name, String command, Path input, Peer... peers)
      throws IOException, InterruptedException {
    row(name, List.of("./holdfast", command, input), peers);
  }

  private void row(String name, List<Object> own, Peer... peers)
      throws IOException, InterruptedException {
    time(own, 1);
    List<Sample> ours = new ArrayList<>();
    Map<Peer, List<Sample>> theirs = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      ours.add(time(own, 1));
      for (Peer peer : peers) {
        theirs
            .computeIfAbsent(peer, same -> new ArrayList<>())
            .add(time(peer.command(), peer.exit()));
      }
    }
    theirs.forEach(
        (peer, samples) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %d | %s | %.2f | %d | %.2f |%n",
                name,
                median(round -> ours.get(round).seconds()),
                peak(ours),
                peer.name(),
                peer.times() * median(round -> samples.get(round).seconds()),
                peak(samples),
                median(
                    round ->
                        ours.get(round).seconds() / samples.get(round).seconds() / peer.times())));
  }

  private double median(IntToDoubleFunction ofRound) {
    return IntStream.range(0, rounds).mapToDouble(ofRound).sorted().toArray()[rounds / 2];
  }

  private static long peak(List<Sample> samples) {
    return samples.stream().mapToLong(Sample::mebibytes).max().orElseThrow();
  }

  private Sample time(List<Object> command, int expected) throws IOException, InterruptedException {
    Path memory = work.resolve("memory");
    List<String> commandLine =
        Stream.concat(Stream.of("time", "-q", "-f", "%M", "-o", memory), command.stream())
            .map(Object::toString)
            .toList();
    long start = System.nanoTime();
    int exit =
        new ProcessBuilder(commandLine)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (exit != expected) {
      throw new IOException(command + " exited with " + exit);
    }
    return new Sample(seconds, Long.parseLong(Files.readString(memory).strip()) / 1024);
  }
}
