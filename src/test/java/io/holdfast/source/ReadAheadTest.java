package io.holdfast.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1 << 18, 5_000_001})
  void everyByteArrivesBeforeTheEndOrTheFailure(int size) throws IOException {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    try (ReadAhead in = new ReadAhead(new ByteArrayInputStream(bytes))) {
      assertArrayEquals(bytes, in.readAllBytes());
      assertEquals(-1, in.read());
    }
    for (Throwable failure :
        List.of(new EOFException(), new IllegalStateException(), new OutOfMemoryError())) {
      try (ReadAhead in =
          new ReadAhead(
              new SequenceInputStream(
                  new ByteArrayInputStream(bytes), new BrokenInputStream(failure)))) {
        byte[] received = new byte[size];
        in.readNBytes(received, 0, size);
        assertArrayEquals(bytes, received);
        assertSame(failure, assertThrows(Throwable.class, in::read));
      }
    }
  }
}
