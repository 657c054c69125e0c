package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stream that ends where its source fails and remembers why, so that what came before the damage
 * can still be judged.
 */
final class FailureCapturingStream extends BulkInputStream {
  private final IOSupplier<InputStream> opener;
  private final String errorPrefix;
  private @Nullable InputStream in;
  private @Nullable String damage;

  /** The source is opened by the first read, because a decoder can fail on opening. */
  FailureCapturingStream(IOSupplier<InputStream> opener, String errorPrefix) {
    this.opener = opener;
    this.errorPrefix = errorPrefix;
  }

  @Nullable String damage() {
    return damage;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    try {
      if (in == null && damage == null) {
        in = opener.get();
      }
      return in != null && damage == null ? in.read(buffer, offset, length) : -1;
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      damage = errorPrefix + ": " + IoMessages.ofDecoder(e);
      return -1;
    }
  }
}
