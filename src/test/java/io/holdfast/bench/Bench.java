package io.holdfast.bench;

import io.holdfast.bench.Stopwatch.Command;
import io.holdfast.bench.Stopwatch.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs holdfast, its last release and its peers in turn, and prints the tables of {@code
 * bench/run}.
 */
public final class Bench {
  private static final long MB = 1_000_000;
  private static final int RUNS = 100;
  private static final String CHECKOUT = "./holdfast";
  private static final Path REAL_LOG =
      Path.of("../shared/data/ci/4.18-aws-sno-micro/build-log.txt.gz");

  private final Path work;
  private final int rounds;
  private final String bundle;
  private final String release;
  private final List<String> only;

  /** {@code times} says how many times the peer's work holdfast does. */
  private record Peer(String name, int times, Command command) {
    Peer(String name, Object... words) {
      this(name, 1, Command.of(0, words));
    }
  }

  private Bench(String... args) {
    this.work = Path.of(args[0]);
    this.rounds = Integer.parseInt(args[1]);
    this.bundle = args[2];
    this.release = args[3];
    this.only = List.of(args).subList(4, args.length);
  }

  /**
   * The arguments are a folder for the inputs, the number of rounds, the launchers of the bundle
   * and of the release, and the rows if not all. With no rounds, only the large inputs are made.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    new Bench(args).run();
  }

  private void run() throws IOException, InterruptedException {
    Path go = work.resolve("load");
    Stopwatch stopwatch = new Stopwatch(work, rounds);
    for (String launcher : rounds == 0 ? List.<String>of() : List.of(bundle, CHECKOUT, release)) {
      stopwatch.run(Command.of(0, launcher, "--version"));
    }
    System.out.println(
        "| Input | Program | Time | Peak memory | The bundle's ratio | Java 17's ratio |");
    System.out.println("| --- | --- | --- | --- | --- | --- |");
    if (wants("log")) {
      boolean real = Files.exists(REAL_LOG);
      // A short run varies more, and costs little.
      rows(
          real ? "A real build log" : "The sample build log",
          3,
          "check",
          real ? REAL_LOG : Path.of("samples/build-log"),
          new Peer(
              "A JVM that does nothing",
              "java",
              "-cp",
              System.getProperty("java.class.path").split(":", 2)[0],
              Bare.class.getName()));
    }
    if (wants("100mb")) {
      Path file = intervals("100mb", 100 * MB, 1);
      rows(
          "100 MB of intervals",
          1,
          "check",
          file,
          new Peer("Go's load", go, file),
          new Peer(
              "jq", "jq", "[.items[] | select(.locator.keys.clusteroperator)] | length", file));
    }
    if (wants("1gb")) {
      Path file = intervals("1gb", 1000 * MB, 1);
      rows("1 GB of intervals", 1, "check", file, new Peer("Go's load", go, file));
    }
    Path packed = work.resolve("dump.tar.gz");
    if ((wants("tar") || wants("folder")) && !Files.exists(packed)) {
      new SyntheticDump().write(work.resolve("dump"), 1000 * MB);
      stopwatch.run(Command.of(0, "tar", "-czf", packed, "-C", work, "dump"));
    }
    if (wants("tar")) {
      rows(
          "A 1 GB must-gather as .tar.gz",
          1,
          "check",
          packed,
          new Peer("`gzip -dc`", "gzip", "-dc", packed));
    }
    if (wants("folder")) {
      rows("That must-gather as a folder", 1, "check", work.resolve("dump"));
    }
    if (wants("fleet")) {
      for (int run = 0; run < RUNS; run++) {
        intervals("fleet/run-" + run, 25 * MB, run);
      }
      rows(
          "`fleet` on 100 runs of 25 MB",
          1,
          "fleet",
          work.resolve("fleet"),
          new Peer(
              "Go's load of one run, times 100",
              RUNS,
              Command.of(0, go, intervals("fleet/run-0", 25 * MB, 0))));
    }
    if (wants("growth") && rounds > 0) {
      new Growth(work, CHECKOUT).print(stopwatch);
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
  private void rows(String name, int repeats, String command, Path input, Peer... peers)
      throws IOException, InterruptedException {
    if (rounds == 0) {
      return;
    }
    List<Peer> all =
        new ArrayList<>(
            List.of(
                new Peer("The bundle", 1, Command.of(1, bundle, command, input)),
                new Peer("On Java 17", 1, Command.of(1, CHECKOUT, command, input)),
                new Peer("The release, on Java 17", 1, Command.of(1, release, command, input))));
    all.addAll(List.of(peers));
    List<Times> times =
        new Stopwatch(work, repeats * rounds).inTurn(all.stream().map(Peer::command).toList());
    for (int i = 0; i < all.size(); i++) {
      Peer peer = all.get(i);
      Times own = times.get(i);
      String ratios =
          i < 2
              ? "|"
              : String.format(
                  Locale.ROOT,
                  "%.2f | %.2f",
                  times.get(0).ratioTo(own) / peer.times(),
                  times.get(1).ratioTo(own) / peer.times());
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.2f s | %d MiB | %s |%n",
          i == 0 ? name : "",
          peer.name(),
          peer.times() * own.median(),
          own.peakMebibytes(),
          ratios);
    }
  }
}
