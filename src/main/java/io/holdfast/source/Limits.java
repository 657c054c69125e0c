package io.holdfast.source;

/** Bounds on what is read. Each lies far above what real recordings need. */
public final class Limits {
  /** The characters in one JSON or YAML scalar. */
  public static final int SCALAR = 64 << 20;

  /** The depth of JSON or YAML nesting. */
  public static final int NESTING = 200;

  /** The aliases to lists and maps in one rule file. */
  public static final int ALIASES = 50;

  /** The characters in one log line. A longer one is skipped. */
  public static final int LINE = 1 << 20;

  private Limits() {}
}
