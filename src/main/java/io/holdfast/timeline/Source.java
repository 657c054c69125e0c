package io.holdfast.timeline;

/** A place in a file. The line counts from 1, and is 0 when the whole file is meant. */
public record Source(String path, int line) {
  public static Source of(String path) {
    return new Source(path, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? path + ":" + line : path;
  }
}
