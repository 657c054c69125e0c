package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A stream that ends where its source fails and remembers why, so that what came before the damage
 * can still be judged.
 */
final class FailureCapturingStream extends InputStream {
  private final Opener opener;
  private final String what;
  private @Nullable InputStream in;
  private @Nullable String damage;

  /** Opens the source. A decoder may fail as early as that. */
  interface Opener {
    InputStream open() throws IOException;
  }

  FailureCapturingStream(Opener opener, String what) {
    this.opener = opener;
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
      if (in == null && damage == null) {
        in = opener.open();
      }
      return in != null && damage == null ? in.read(buffer, offset, length) : -1;
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      damage = what + ": " + IoMessages.ofDecoder(e);
      return -1;
    }
  }
}
