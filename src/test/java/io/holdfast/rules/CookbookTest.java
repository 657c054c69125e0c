package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The examples in the cookbook are valid, and their tests pass. */
class CookbookTest extends InScratch {
  @Test
  void everyExampleLintsCleanAndPassesOnBothSidesOfItsBound() throws IOException {
    String page = Files.readString(Path.of("docs/cookbook.md"));
    List<Path> files =
        Pattern.compile("(?s)`([\\w.-]+)`:\n\n```yaml\n(.*?)```")
            .matcher(page)
            .results()
            .map(file -> write(file.group(1), file.group(2)))
            .toList();
    assertEquals(2 * page.lines().filter(line -> line.startsWith("## ")).count(), files.size());
    for (int i = 0; i < files.size(); i += 2) {
      assertEquals(
          new Run(0, "mistakes: 0, warnings: 0\n", ""),
          Run.of("rules", "lint", "--strict", files.get(i)));
      Run run = Run.of("rules", "test", files.get(i + 1));
      assertEquals(0, run.exit(), run.out() + run.err());
      String tests = Files.readString(files.get(i + 1));
      assertTrue(tests.contains(": pass}") && tests.contains(": fail}"), tests);
    }
  }
}
