package io.holdfast.timeline;

import org.jspecify.annotations.Nullable;

/** A line of a file, counted from 1. Line 0 means the whole file. */
public record FileLocation(String path, int line) {
  public static FileLocation of(String path) {
    return new FileLocation(path, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? path + ":" + line : path;
  }

  // Written by hand: a record's generated equals and hashCode slow down start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileLocation that && line == that.line && path.equals(that.path);
  }

  @Override
  public int hashCode() {
    return 31 * path.hashCode() + line;
  }
}
