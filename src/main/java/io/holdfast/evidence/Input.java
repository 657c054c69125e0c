package io.holdfast.evidence;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file that was read, and how complete it was. */
public record Input(String path, InputFormat format, Status status) {
  /** How complete an input is. */
  public enum Status {
    OK,
    EXCERPT,
    EMPTY,
    REDACTED,
    DAMAGED,
    /** It only counts files that were set aside, and is not listed among the inputs. */
    SET_ASIDE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  // A record's own equals and hashCode are made at run time, which slows the start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Input that
        && path.equals(that.path)
        && format == that.format
        && status == that.status;
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
