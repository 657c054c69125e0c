package io.holdfast.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.report.prose.CiCommandEscaper;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CiCommandsTest extends InScratch {
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\s*::|##[a-z]*\\[");

  @ParameterizedTest
  @ValueSource(
      strings = {"::error::x", "##vso[task.complete]", "##teamcity[buildProblem]", "##[error]x"})
  void noReportHoldsARecordedCommand(String command) {
    String message = (command + " ").repeat(30) + "\n" + command;
    FakeMonitor monitor =
        FakeMonitor.upgrade().change("dns", "Available=False", "Down", message, "20m");
    Path input = write(command + "/" + monitor.fileName(), monitor.intervals('C'));
    for (String format : List.of("text", "json", "junit", "markdown", "html")) {
      Run run = Run.of("check", input, "--format", format);
      assertEquals(1, run.exit(), run.err());
      assertFalse(COMMAND.matcher(run.out() + run.err()).find(), format);
    }
    assertFalse(COMMAND.matcher(Run.of("timeline", input, "--format", "csv").out()).find());
    assertFalse(COMMAND.matcher(Run.of("check", command).err()).find());
    assertTrue(
        Run.check(input).all("results").toString().contains(command), "JSON keeps its values");
  }

  @Test
  void onlyCommandsAreChanged() {
    assertEquals(
        "a\n  :\\u003aerror::b\r:\\u003ac", CiCommandEscaper.escape("a\n  ::error::b\r::c"));
    assertEquals("x ###vso\\u005by]", CiCommandEscaper.escape("x ###vso[y]"));
    String plain = "fd00::1\n: :\n## [title]\n--## #[1] [###---]";
    assertEquals(plain, CiCommandEscaper.escape(plain));
  }

  @Test
  void aCommandIsFoundAcrossWrites() throws IOException {
    StringWriter text = new StringWriter();
    Writer out = new CiCommandEscaper(text);
    for (char c : "::a ##[b".toCharArray()) {
      out.write(c);
    }
    assertEquals(":\\u003aa ##\\u005bb", text.toString());
  }
}
