package io.holdfast.source;

import java.util.Locale;

/** The limits that {@code --limit} changes. Each default is far above what real dumps need. */
public enum Limit {
  FILE_SIZE(4L << 30),
  TOTAL_SIZE(64L << 30),
  LINES(50_000_000),
  ARCHIVE_DEPTH(5),
  ENTRIES(2_000_000),
  DECOMPRESSOR_MEMORY(256L << 20),
  CHANGES(2_000_000),
  SCALAR(64L << 20),
  NESTING(200),
  ALIASES(50),
  /** Exceeding this is no error: the oldest downloads are evicted. */
  CACHE_SIZE(2L << 30);

  private final long defaultValue;

  Limit(long defaultValue) {
    this.defaultValue = defaultValue;
  }

  public long defaultValue() {
    return defaultValue;
  }

  /** The name on the command line. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
