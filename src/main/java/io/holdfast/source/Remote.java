package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.SortedMap;
import org.apache.commons.io.function.IOSupplier;

/** Lists and downloads the files that a link refers to. */
public interface Remote {
  /**
   * The files of one CI run.
   *
   * @param path how reports name the run
   * @param files by their paths below the run
   * @param notes messages for the user about the listing
   * @param stamp a digest that changes when any file does
   */
  record Listing(
      String path, SortedMap<String, RemoteFile> files, List<String> notes, String stamp) {}

  /** {@code content} downloads the whole file as it is stored, and verifies its checksum. */
  record RemoteFile(long size, IOSupplier<InputStream> content) {}

  /** Whether an argument is a link rather than a path. */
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
