package io.holdfast.timeline;

import java.util.stream.Stream;

/** How strong the evidence for a value is. */
public enum Basis {
  /** Implied for the tick before a snapshot's lastTransitionTime, which some operators rewrite. */
  HINTED(Truth.HINT, "inferred"),
  /** A complete watch recorded no change, so the normal value is assumed. */
  ASSUMED(Truth.SURE, "assumed"),
  /** The value follows from other records. */
  INFERRED(Truth.SURE + 1, "inferred"),
  /** A record contains the value. */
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
