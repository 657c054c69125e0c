package io.holdfast.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lanes of objects of any kind, as the text of a timeline draws them. */
class LanesTest extends InScratch {
  private String lastGlyph(String status) {
    String text =
        Run.of(
                "timeline",
                write(
                    "in.yaml",
                    "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\nstatus: "
                        + status.replace("@", "lastTransitionTime: '2026-03-01T09:00:00Z'")),
                "--captured-at",
                "2026-03-01T10:00:00Z")
            .out();
    String lane =
        text.lines()
            .filter(line -> line.startsWith("Widget one"))
            .findFirst()
            .orElseThrow(() -> new AssertionError(text));
    return lane.substring(lane.length() - 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {conditions: [{type: Ready, status: 'False', @}]}                                    | X
          {conditions: [{type: SyncFailed, status: 'True', @}]}                                | X
          {conditions: [{type: Ready, status: 'True', @}, {type: Failed, status: 'False', @}]} | -
          {conditions: [{type: Reconciling, status: 'True', @}]}                               | >
          {conditions: [{type: Paused, status: 'True', @}]}                                    | P
          {phase: Failed}                                                                      | X
          {phase: Provisioning}                                                                | >
          {phase: Running}                                                                     | ?
          """)
  void aStateIsDrawnByWhatItMeans(String status, String glyph) {
    assertEquals(glyph, lastGlyph(status));
  }

  @Test
  void besideOperatorsANodeThatOnlyUpdatedIsCounted() {
    String text = Run.of("timeline", "samples/clean-upgrade").out();
    assertTrue(text.contains("on record: 3 Node") && !text.contains("\nnode master-0 "), text);
    assertTrue(
        Run.of("timeline", "samples/clean-upgrade", "--subject", "node/*")
            .out()
            .contains("\nnode master-0 "));
  }
}
