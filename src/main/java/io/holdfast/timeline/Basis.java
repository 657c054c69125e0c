package io.holdfast.timeline;

import java.util.stream.Stream;

/** How a value is known. */
public enum Basis {
  /** The one instant before a snapshot's transition time, which some operators rewrite. */
  HINTED(Truth.HINT, "inferred"),
  /** Nothing was recorded under a complete watch, so the normal value is taken. */
  ASSUMED(Truth.SURE, "assumed"),
  /** It follows from a record. */
  INFERRED(Truth.SURE + 1, "inferred"),
  /** A record says so. */
  OBSERVED(Truth.TRUE, "observed");

  private final int grade;
  private final String label;

  Basis(int grade, String label) {
    this.grade = grade;
    this.label = label;
  }

  /** The basis of a {@link Truth} grade of either sign. */
  public static Basis of(int grade) {
    return Stream.of(values()).filter(b -> b.grade == Math.abs(grade)).findFirst().orElse(HINTED);
  }

  public int grade() {
    return grade;
  }

  /** The name in reports. */
  public String label() {
    return label;
  }

  public Basis weaker(Basis other) {
    return grade <= other.grade ? this : other;
  }
}
