package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic tables of {@code oc get} whose last row was not copied whole. */
class CutRowsTest {
  private static final String CSVS =
      """
      NAME          DISPLAY   VERSION   REPLACES   PHASE
      quay.v3.9.0   Quay      3.9.0                Succeeded
      """;

  @TempDir Path folder;

  private int exitOf(String text) throws IOException {
    return Run.of("check", Files.writeString(folder.resolve("paste.txt"), text)).exit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE
        dns    4.20.1    True        False         False      3h
        etcd   4.20.1    True        False         True       3h\
        """,
        """
        NAME   VERSION   AVAILABLE   PROGRESSING   FAILING   SINCE
        dns    4.0.0     True        False         False     3h
        etcd   4.0.0     True        False         True      3h\
        """,
        """
        NAME     CONFIG              UPDATED   UPDATING   DEGRADED
        master   rendered-master-a   True      False      False
        worker   rendered-worker-b   False     True       True\
        """,
        CSVS + "amq.v2.1.0    AMQ       2.1.0                Failed"
      })
  void aFailingRowNeverPassesWhereverItIsCutAfterItsName(String table) throws IOException {
    assertEquals(0, exitOf(table.substring(0, table.lastIndexOf('\n'))));
    int afterName = table.indexOf(' ', table.lastIndexOf('\n'));
    for (int end = afterName + 1; end <= table.length(); end++) {
      if (table.charAt(end - 1) != ' ') {
        String cut = table.substring(0, end);
        assertNotEquals(0, exitOf(cut), cut);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"i, 3", "ingre, 3", "ingress, 3", "kube-api, 3", "thanks, 0"})
  void aLastWordIsACutRowIfAnOperatorsNameStartsWithIt(String word, int exit) throws IOException {
    String table =
        """
        NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE
        dns    4.20.1    True        False         False      3h
        """;
    assertEquals(exit, exitOf(table + word));
    assertEquals(exit, exitOf(table + word + "\n\nThat is all I have.\n"));
  }

  @Test
  void aRowWithNoPhaseYetIsNotCutIfALaterRowShowsThePhase() throws IOException {
    String row = "amq.v2.1.0    AMQ       2.1.0";
    assertEquals(0, exitOf(CSVS + row + "\n" + row + "                Succeeded\n"));
  }
}
