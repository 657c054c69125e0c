package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.SortedSet;

/** Where the files behind a link come from. */
public interface Remote {
  /** A run's files, for the reader to choose from. */
  interface Listing {
    /** How reports name the run. */
    String path();

    /** By their paths below the run, in order. */
    SortedSet<String> names();

    /** What the user should know of the listing. */
    List<String> notes();

    /** Changes when any file does. */
    String stamp();

    long size(String name);

    /** The whole file as it is stored, checked against its checksum. */
    InputStream open(String name) throws IOException;
  }

  /** Whether an argument is a link, and no path. */
  static boolean isLink(String argument) {
    return argument.startsWith("https://")
        || argument.startsWith("http://")
        || argument.startsWith("gs://");
  }

  /** Throws {@link BadInputException} for a link that is not a run's. */
  Listing list(String link) throws IOException;

  /** The links of a job's newest finished runs, oldest first. */
  List<String> lastRuns(String link, int count) throws IOException;
}
