package io.holdfast.timeline;

import org.jspecify.annotations.Nullable;

/** A place in a file. The line counts from 1, and is 0 when the whole file is meant. */
public record FileLocation(String path, int line) {
  public static FileLocation of(String path) {
    return new FileLocation(path, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? path + ":" + line : path;
  }

  // A record's own equals and hashCode are made at run time, which slows the start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileLocation that && line == that.line && path.equals(that.path);
  }

  @Override
  public int hashCode() {
    return 31 * path.hashCode() + line;
  }
}
