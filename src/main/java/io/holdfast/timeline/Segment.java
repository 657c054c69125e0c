package io.holdfast.timeline;

/** A span in which a signal is known to be in one state. */
public record Segment(Span span, State state, Basis basis, FileLocation source) {
  public String value() {
    return state.value();
  }

  public boolean is(String value) {
    return state.value().equals(value);
  }

  public Segment over(Span other) {
    return new Segment(other, state, basis, source);
  }
}
