package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A stream that ends where its source fails and remembers why, so that what came before the damage
 * can still be judged.
 */
final class Salvaged extends InputStream {
  private final InputStream in;
  private final String what;
  private @Nullable String damage;

  Salvaged(InputStream in, String what) {
    this.in = in;
    this.what = what;
  }

  @Nullable String damage() {
    return damage;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    try {
      return damage == null ? in.read(buffer, offset, length) : -1;
    } catch (IOException e) {
      damage = what + ": " + Causes.of(e);
      return -1;
    }
  }
}
