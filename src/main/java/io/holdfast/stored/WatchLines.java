package io.holdfast.stored;

import java.util.Locale;

/**
 * The names in the file that {@code holdfast watch} saves, which has one JSON object on each line.
 * Users keep these files, so rename nothing. docs/watch.md describes the format.
 */
public final class WatchLines {
  public static final int VERSION = 1;

  /** The first key of every line. Its value is the line's {@link LineType}. */
  public static final String TYPE = "holdfastWatch";

  public static final String AT = "at";
  public static final String FORMAT_VERSION = "version";
  public static final String SERVER = "server";
  public static final String CLOCK_OFFSET = "clockOffsetMillis";
  public static final String SINGLE_LOOK = "singleLook";
  public static final String RESOURCE = "resource";
  public static final String KIND = "kind";
  public static final String NAMESPACE = "namespace";
  public static final String LABEL_SELECTOR = "labelSelector";
  public static final String FIELDS = "fields";
  public static final String WHOLE_CLUSTER = "wholeCluster";
  public static final String CONTEXT_ONLY = "contextOnly";
  public static final String OBJECT = "object";
  public static final String SINCE = "since";
  public static final String CAUSE = "cause";
  public static final String FAILURE = "failure";
  public static final String UNFINISHED = "unfinished";

  /** What a line says. */
  public enum LineType {
    /** The first line. */
    START,
    /** A resource was listed. With {@code since}, its changes from then until now are unknown. */
    LIST,
    /** One object of the listing before it. */
    LISTED,
    /** Every resource has been listed, or has failed. */
    READY,
    ADDED,
    /** With {@code since}, the change was made at an unknown time from then until now. */
    MODIFIED,
    DELETED,
    /** Nothing is known of a resource from {@code since}, unless it is resumed. */
    LOST,
    /** Every change that was made while the resource was lost is now in the file. */
    RESUMED,
    /** The recorder still runs. */
    ALIVE,
    /** The last line. */
    END;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private WatchLines() {}
}
