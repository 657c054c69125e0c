package io.holdfast.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A base class for tests that write files to a temporary folder. */
public abstract class InScratch {
  @TempDir protected Path folder;

  protected Path write(String name, String text) {
    return new Scratch(folder).write(name, text);
  }

  protected Path write(String name, byte[] bytes) {
    return new Scratch(folder).write(name, bytes);
  }

  /** Checks a monitor run, written as a complete interval file. */
  protected Run check(FakeMonitor monitor, Object... more) {
    return Run.check(write(monitor.fileName(), monitor.intervals('C')), List.of(more));
  }

  /** Checks a monitor run against one rule and its exceptions, given as YAML in flow style. */
  protected Run checkRule(FakeMonitor monitor, String rule, String... exceptions) {
    return check(monitor, "--rules", ruleFile(rule, exceptions));
  }

  protected Path ruleFile(String rule, String... exceptions) {
    String entries =
        IntStream.range(0, exceptions.length)
            .mapToObj(i -> "{id: e" + i + ", rules: [r], " + exceptions[i] + "}")
            .collect(Collectors.joining(", "));
    return write(
        "rules.yaml",
        "version: 1\ninvariants: [{id: r, " + rule + "}]\nexceptions: [" + entries + "]\n");
  }
}
