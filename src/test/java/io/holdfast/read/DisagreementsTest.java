package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that disagree, or whose order in time is not given. */
class DisagreementsTest extends InScratch {
  private static final String HEADING =
      "NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\n";
  private static final String UP =
      HEADING + "dns    4.21.0    True        False         False      5m\n";
  private static final String DOWN =
      HEADING + "dns    4.21.0    False       False         True       5m\n";

  @ParameterizedTest
  @CsvSource({"before.txt, after.txt", "pre/co.txt, post/co.txt", "co-9.txt, co-10.txt"})
  void fileNamesOrderTwoTables(String earlier, String later) {
    assertEquals(1, Run.check(write("a/" + earlier, UP), write("a/" + later, DOWN)).exit());
    assertEquals(0, Run.check(write("b/" + earlier, DOWN), write("b/" + later, UP)).exit());
  }

  @Test
  void versionsOrderTwoTables() {
    assertEquals(
        1, Run.check(write("a.txt", DOWN), write("z.txt", UP.replace("4.21.0", "4.20.1"))).exit());
  }

  @Test
  void tablesThatDisagreeInNoKnownOrderAreNoPass() {
    Run run = Run.check(write("a.txt", DOWN), write("z.txt", UP));
    assertEquals(3, run.exit());
    assertTrue(run.warningCodes().contains("contradiction"));
  }

  @ParameterizedTest
  @CsvSource({
    "operator conditions dns, Operator unavailable",
    "[sig-mco] Machine config pools complete upgrade, Pools did not complete upgrade",
    "Managed cluster should start all core operators, not ready: dns (Degraded=True)"
  })
  void anUnexplainedFailedHealthTestIsNoPass(String test, String text) {
    Path junit =
        write(
            "junit.xml",
            "<testsuite><testcase name='%s'><failure>%s</failure></testcase></testsuite>"
                .formatted(test, text));
    assertEquals(3, Run.check(write("co.txt", UP), junit).exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ingress Available False IngressUnavailable",
        "ClusterOperatorDown  2026-03-01 11:30:00 UTC  Not available.  active",
        "clusteroperators/ingress is unavailable and degraded at 2026-03-01T11:45:00Z",
        "<testsuite><testcase name='a'><failure>ingress 4.21.0 False False True"
            + " 5m</failure></testcase></testsuite>"
      })
  void aFailureInAnotherToolsFormatIsNoPass(String line) {
    assertEquals(3, Run.check(write("co.txt", UP), write("other.txt", line + "\n")).exit());
  }

  @Test
  void aTableWithoutProgressingIsRead() {
    assertEquals(
        1,
        Run.check(write("co.txt", "NAME   AVAILABLE   DEGRADED\ndns    False       True\n"))
            .exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        metadata:
          name: a
        spec:
          paused: true
        """,
        "time,namespace,name,phase\n2026-03-01T10:00:00Z,app,web-1,Running\n"
      })
  void aManifestOrATableOfPodsBesideASnapshotChangesNothing(String text) {
    write("in/other", text);
    assertEquals(0, Run.check(write("in/co.txt", UP).getParent()).exit());
  }

  @Test
  void aSmallZipIsNotTakenForACutOne() throws IOException {
    for (int size = 0; size < 600; size += 40) {
      Path zip = write("a" + size + ".zip", "");
      try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
        out.putNextEntry(new ZipEntry("co.txt"));
        out.write(UP.getBytes(UTF_8));
        out.putNextEntry(new ZipEntry("b.txt"));
        out.write(
            new Random(size)
                .ints(size, 0, 10)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining())
                .getBytes(UTF_8));
      }
      assertEquals(0, Run.check(zip).exit(), zip.toString());
    }
  }

  @Test
  void tarsThatWereJoinedAreBothRead() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String text : List.of(UP, DOWN.replace("dns ", "etcd"))) {
      try (TarArchiveOutputStream tar = new TarArchiveOutputStream(joined, 10_240)) {
        TarArchiveEntry entry = new TarArchiveEntry(joined.size() + ".txt");
        entry.setSize(text.length());
        tar.putArchiveEntry(entry);
        tar.write(text.getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }
    assertEquals(1, Run.check(Files.write(write("two.tar", ""), joined.toByteArray())).exit());
  }

  @ParameterizedTest
  @ValueSource(strings = {"date=7/10/2026", "date=2026-4-1", "date=2026-13-45", "release=banana"})
  void aFactThatCannotBeComparedIsRefused(String fact) {
    assertEquals(2, Run.of("check", write("co.txt", UP), "--fact", fact).exit());
  }
}
