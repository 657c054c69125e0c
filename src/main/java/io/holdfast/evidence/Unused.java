package io.holdfast.evidence;

import io.holdfast.timeline.FileLocation;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a part of one, that gave no evidence, and why. Saved timelines store the names of the
 * reasons, so rename none.
 *
 * @param detail for an object, its kind; for what was not understood, the cause; else empty
 * @param count how many files, objects, rows or lines it stands for
 */
public record Unused(Reason reason, String detail, int count, FileLocation source) {

  /** Why something was not used. A reason with a code means that it was not understood. */
  public enum Reason {
    BULK("in a place that holds nothing that is judged"),
    PRIVATE("secrets and config maps are never opened"),
    COPY("a copy of what another file holds"),
    NO_EVIDENCE("shows no object, condition or monitor line"),
    PROSE("lines that show no object, condition or monitor line"),
    CLIENT_MESSAGE("messages of oc itself"),
    OTHER_KIND("objects of a kind that is not judged"),
    /** In a dump or a job, such things are counted and never stop a pass. */
    GATHERED("gathered along with a dump or a job, and not judged"),
    /** An empty or redacted file whose evidence another input has. */
    REPLACED("another input has its evidence"),

    DAMAGED("damaged", Warning.Code.DAMAGED),
    EMPTY("empty", Warning.Code.NO_EVIDENCE),
    REDACTED("removed by CI", Warning.Code.REDACTED),
    CLIENT_ERROR("an error of oc", Warning.Code.OC_ERROR),
    LINK("a link that is not followed", Warning.Code.LINK_NOT_FOLLOWED),
    CUT_LOG("cut", Warning.Code.CUT_LOG),
    CUT_STREAM("cut", Warning.Code.CUT_STREAM),
    LOST_ROW("a row that cannot be read", Warning.Code.LOST_ROW),
    /** It is about a kind that is judged. */
    UNREAD("cannot be read", Warning.Code.NOT_UNDERSTOOD),
    /** It shows a failure or a condition, but not of a kind that is judged. */
    NOT_JUDGED("shows what no rule can judge", Warning.Code.NOT_JUDGED),
    CONTRADICTED("disagrees with another input", Warning.Code.CONTRADICTION);

    private final String description;
    private final Warning.@Nullable Code code;

    Reason(String description) {
      this(description, null);
    }

    Reason(String description, Warning.@Nullable Code code) {
      this.description = description;
      this.code = code;
    }

    public String description() {
      return description;
    }

    /** The code of its warning; null if it is a reason for setting something aside. */
    public Warning.@Nullable Code code() {
      return code;
    }

    /** The name in the JSON. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static Unused contradiction(String detail, FileLocation source) {
    return new Unused(Reason.CONTRADICTED, detail, 1, source);
  }

  /** False if it may hold evidence that was not understood. Such a thing never allows a pass. */
  public boolean isSetAside() {
    return reason.code == null;
  }

  /** The warning for something that was not understood. */
  public Warning warning() {
    return new Warning(Objects.requireNonNull(reason.code), detail, source);
  }
}
