package io.holdfast.source;

import java.io.BufferedInputStream;
import java.io.IOException;

/** The zeros with which bsdtar, dd or a tape fill a compressed file's last block. */
final class Padding {
  /** bsdtar's largest block. More zeros than this are a file that was never written to its end. */
  private static final int LONGEST = 4 << 20;

  private Padding() {}

  /**
   * Whether the file ends here, between two members, with at most padding left. If not, nothing is
   * read. Throws if zeros stand where a member was lost.
   */
  static boolean endsFile(BufferedInputStream in) throws IOException {
    in.mark(1);
    int next = in.read();
    if (next > 0) {
      in.reset();
      return false;
    }
    for (int zeros = 0; next == 0 && zeros < LONGEST; zeros++) {
      next = in.read();
    }
    if (next >= 0) {
      throw new IOException("a part of the data is zeros");
    }
    return true;
  }
}
