package io.holdfast.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest extends InScratch {
  private static final String ROOT =
      "must-gather.local.1/registry-example-test-" + "0".repeat(64) + "/";

  private static Dump outage() {
    return new Dump()
        .logUpdate("Available=False", "Down", "20m")
        .logUpdate("Available=True", "Up", "21m")
        .operator("etcd", "Available=True 21m");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tar", "zip", "tar.gz", "tar.xz", "tar.zst", "tar.bz2", "zip.gz", "tar.gz.gz"})
  void anArchiveOfAnyNameGivesWhatItsFolderGives(String how) {
    byte[] packed = Archives.pack(how, outage().under(ROOT));
    Run run = Run.check(write("upload.bin", packed));
    assertEquals("clusteroperator/etcd", run.subjects("fail"));
    assertEquals(
        Run.check(outage().writeTo(folder.resolve("plain"))).resultSummaries(),
        run.resultSummaries());
    assertEquals(
        run.resultSummaries(),
        Run.withInput(packed, "check", "--format", "json", "-").resultSummaries());
    assertTrue(
        run.violation("co-available", "etcd")
            .at("/source/path")
            .asText()
            .endsWith("upload.bin!/" + ROOT + Dump.LOG));
  }

  @Test
  void archivesNestUpToALimit() {
    byte[] packed = Archives.pack("tar.xz", outage().under(ROOT));
    for (String how : List.of("zip", "tar.gz", "tar", "zip")) {
      packed = Archives.pack(how, Map.of("inner", packed));
    }
    assertEquals(1, Run.check(write("five", packed)).exit());
    Path six = write("six", Archives.pack("tar", Map.of("inner", packed)));
    Run refused = Run.check(six);
    assertEquals(2, refused.exit());
    assertTrue(refused.err().contains("archive-depth"), refused.err());
    assertEquals(1, Run.check(six, "--limit", "archive-depth=6").exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file-size=100",
        "total-size=1K",
        "entries=2",
        "decompressor-memory=1M",
        "entries=many",
        "entires=3"
      })
  void aLimitIsNamedWhenItIsCrossedOrMistyped(String limit) {
    Run run =
        Run.check(write("dump", Archives.pack("tar.xz", outage().under(ROOT))), "--limit", limit);
    assertEquals(2, run.exit());
    assertTrue(
        run.err()
            .contains(limit.endsWith("many") ? "'many'" : limit.substring(0, limit.indexOf('='))),
        run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tar", "zip", "tar.gz", "tar.xz", "tar.zst", "tar.bz2"})
  void aHealthyArchiveThatIsCutNeverPasses(String how) {
    byte[] packed = Archives.pack(how, new Dump().under(ROOT));
    assertEquals(0, Run.check(write("whole", packed)).exit());
    // A tar is whole once the first block of its end mark is there.
    int needed = how.equals("tar") ? packed.length - 512 : packed.length;
    for (int end = needed - 1; end > 0; end -= 1 + needed / 60) {
      assertNotEquals(
          0, Run.check(write("cut", Arrays.copyOf(packed, end))).exit(), "cut at " + end);
    }
    for (int end = 512; end < needed; end += 512) {
      assertEquals(2, Run.check(write("cut", Arrays.copyOf(packed, end))).exit(), "cut at " + end);
    }
  }

  @Test
  void aFailureBeforeTheCutIsStillReported() {
    byte[] packed = Archives.pack("tar", outage().file("last", "x".repeat(5000)).under(""));
    Run run = Run.check(write("cut.tar", Arrays.copyOf(packed, packed.length - 3000)));
    assertEquals(1, run.exit());
    assertTrue(run.err().contains("cut.tar: damaged tar, in or after last"), run.err());
  }

  @Test
  void aChangedByteInAZipIsDamage() {
    byte[] packed = Archives.pack("zip", new Dump().under(""));
    packed[new String(packed, StandardCharsets.ISO_8859_1).indexOf("4.21.0")] = '5';
    Run run = Run.check(write("dump.zip", packed));
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("version.yaml has a wrong checksum"), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tar", "zip", "tar.gz"})
  void anEmptyArchiveIsNoEvidence(String how) {
    Run run = Run.check(write("empty", Archives.pack(how, Map.of())));
    assertEquals(3, run.exit());
    assertEquals("no-evidence", run.warningCodes().get(0));
  }

  @Test
  void aDamagedArchiveInAFolderCountsUnlessItHoldsSystemLogs() {
    byte[] cut = Arrays.copyOf(Archives.pack("tar.gz", Map.of("notes", new byte[9000])), 40);
    assertEquals(0, Run.check(new Dump().file("journal.tar.gz", cut).writeTo(folder)).exit());
    write("tools.tar.gz", cut);
    assertEquals(2, Run.check(folder).exit());
  }
}
