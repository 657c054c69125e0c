package io.holdfast.evidence;

import io.holdfast.timeline.FileLocation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something that the user should know of the inputs or the rules, beside the results. */
public record Warning(Code code, String message, @Nullable FileLocation source) {
  /** What a warning is about. Reports and saved timelines name each by its {@link #label}. */
  public enum Code {
    CONTRADICTION,
    CUT_LOG,
    CUT_STREAM,
    DAMAGED,
    EARLY_CAPTURE,
    EXPIRED_EXCEPTION,
    LINK,
    LINK_NOT_FOLLOWED,
    LONG_LINE,
    LOST_ROW,
    NEVER_FIRES,
    NO_CLOCK,
    NO_EVIDENCE,
    NO_MATCH,
    NO_TICKET,
    NO_TIME,
    NOT_JUDGED,
    NOT_UNDERSTOOD,
    OC_ERROR,
    ORIGIN_UNREADABLE,
    REDACTED,
    REMARK,
    RULES,
    UNKNOWN_CONDITION,
    UNKNOWN_OPERATOR,
    WATCH_GAP;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Override
  public String toString() {
    return source == null ? message : source + ": " + message;
  }
}
