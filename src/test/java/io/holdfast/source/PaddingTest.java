package io.holdfast.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.github.luben.zstd.ZstdCompressCtx;
import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Zeros may follow a compressed file, and nothing else may. */
class PaddingTest extends InScratch {
  private static final byte[] TEXT = "a line, and\nanother line\n".repeat(9).getBytes(UTF_8);
  private static final byte[] ZEROS = new byte[512];

  private static byte[] joined(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    List.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static void assertReads(byte[] expected, byte[]... parts) throws IOException {
    Content content = Content.of(new ByteArrayInputStream(joined(parts)), "file");
    byte[] read = content.allBytes();
    assertNull(content.damage());
    assertArrayEquals(expected, read);
  }

  private static String damage(byte[]... parts) throws IOException {
    Content content = Content.of(new ByteArrayInputStream(joined(parts)), "file");
    content.drain();
    return content.damage();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst"})
  void aTarThatIsPaddedToAWholeBlockIsWhole(String how) {
    byte[] tar = Archives.pack("tar." + how, new Dump().under(""));
    Run run = Run.check(write("dump", Arrays.copyOf(tar, (tar.length / 10240 + 1) * 10240)));
    assertEquals(0, run.exit(), run.err());
    assertEquals(Run.check(write("dump", tar)).resultSummaries(), run.resultSummaries());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst"})
  void everyMemberBeforeThePaddingIsRead(String how) throws IOException {
    byte[] noise = new byte[300_000];
    new Random(1).nextBytes(noise);
    byte[] large = joined(TEXT, noise, new byte[300_000]);
    for (int zeros : how.equals("xz") ? List.of(0, 4, 70_000) : List.of(0, 1, 3, 70_000)) {
      assertReads(
          joined(large, TEXT),
          Archives.compress(how, large),
          Archives.compress(how, new byte[0]),
          Archives.compress(how, TEXT),
          new byte[zeros]);
    }
  }

  @Test
  void zstdHasFramesOfManyShapes() throws IOException {
    byte[] skippable = HexFormat.of().parseHex("532a4d1803000000000000");
    for (int size : List.of(1, 300, 70_000, 3_000_000)) {
      byte[] plain = Arrays.copyOf(TEXT, size);
      try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
        byte[] frame = zstd.setChecksum(size != 300).setContentSize(true).compress(plain);
        assertReads(joined(plain, plain), skippable, frame, frame, skippable, ZEROS);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst"})
  void anythingElseAfterTheEndIsDamage(String how) throws IOException {
    byte[] whole = Archives.compress(how, TEXT);
    for (byte[] other : List.of(TEXT, new byte[] {1})) {
      assertNotNull(damage(whole, other));
      assertNotNull(damage(whole, other, ZEROS));
      assertNotNull(damage(whole, ZEROS, other));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst"})
  void zerosInPlaceOfAMemberAreDamage(String how) throws IOException {
    byte[] whole = Archives.compress(how, TEXT);
    assertNotNull(damage(whole, ZEROS, whole));
    assertNotNull(damage(whole, new byte[5 << 20]));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst"})
  void paddingHidesNoCut(String how) throws IOException {
    byte[] whole = Archives.compress(how, TEXT);
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertNotNull(damage(whole, cut), "cut at " + length);
      if (damage(whole, cut, ZEROS) == null) {
        // Only zeros were cut off, or bits that mean nothing.
        assertReads(joined(TEXT, TEXT), whole, cut, ZEROS);
      }
    }
  }
}
