package io.holdfast.source;

import java.io.BufferedInputStream;
import java.io.IOException;

/** The zeros with which bsdtar, dd or a tape fill a compressed file's last block. */
final class Padding {
  /** bsdtar's largest block. More zeros than this mean that the file was not fully written. */
  private static final int MAX_LENGTH = 4 << 20;

  private Padding() {}

  /**
   * Called between two members: whether only padding is left. If another member follows, nothing is
   * consumed. Throws if the zeros replace a lost member.
   */
  static boolean endsFile(BufferedInputStream in) throws IOException {
    in.mark(1);
    int next = in.read();
    if (next > 0) {
      in.reset();
      return false;
    }
    for (int zeros = 0; next == 0 && zeros < MAX_LENGTH; zeros++) {
      next = in.read();
    }
    if (next >= 0) {
      throw new IOException("a part of the data is zeros");
    }
    return true;
  }
}
