package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongProseTest {
  private static final String PROSE = "some line\n".repeat(3000);

  private static Run check(String text) {
    return Run.withInput(
        text.getBytes(StandardCharsets.UTF_8),
        "check",
        "-",
        "--format",
        "json",
        "--captured-at",
        "2026-03-01T10:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
"""
NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE
dns    4.20.1    False       False         True       3h
""",
        "dns    4.20.1    False       False         True       3h\n",
"""
$ oc get co dns -o yaml
metadata:
  name: dns
status:
  conditions:
  - status: "False"
    type: Available
"""
      })
  void evidenceInLongProseIsRead(String evidence) {
    Run alone = check("some line\n" + evidence + "some line\n");
    Run buried = check(PROSE + evidence + PROSE);
    assertEquals(1, alone.exit(), alone.out());
    assertEquals(alone.resultSummaries(), buried.resultSummaries());
  }

  @Test
  void everyLineIsCounted() {
    Run run = check(PROSE);
    assertEquals(3, run.exit());
    assertTrue(run.out().contains("3000 lines were not understood"), run.out());
  }
}
