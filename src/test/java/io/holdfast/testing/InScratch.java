package io.holdfast.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A test with a folder for its files. */
public abstract class InScratch {
  @TempDir protected Path folder;

  protected Path write(String name, String text) {
    return new Scratch(folder).write(name, text);
  }

  protected Path write(String name, byte[] bytes) {
    return new Scratch(folder).write(name, bytes);
  }

  /** Checks a story, as a complete interval file. */
  protected Run check(Story story, Object... more) {
    return Run.check(write(story.fileName(), story.intervals('C')), List.of(more));
  }

  /** Checks a story by one rule, whose keys are given in flow style, and its exceptions. */
  protected Run checkRule(Story story, String rule, String... exceptions) {
    return check(story, "--rules", ruleFile(rule, exceptions));
  }

  protected Path ruleFile(String rule, String... exceptions) {
    String excuses =
        IntStream.range(0, exceptions.length)
            .mapToObj(i -> "{id: e" + i + ", rules: [r], " + exceptions[i] + "}")
            .collect(Collectors.joining(", "));
    return write(
        "rules.yaml",
        "version: 1\ninvariants: [{id: r, " + rule + "}]\nexceptions: [" + excuses + "]\n");
  }
}
