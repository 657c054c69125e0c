package io.holdfast.bench;

/** Does nothing, to show how long a JVM takes to start. */
public final class Bare {
  private Bare() {}

  public static void main(String[] args) {}
}
