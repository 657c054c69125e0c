package io.holdfast.app;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.link.Link;
import io.holdfast.source.PathNames;
import io.holdfast.source.Remote;
import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Finds where a run is in CI's storage: from its link, or from the ProwJob in its folder. */
final class RunLink {
  private static final String PROW_JOB = "prowjob.json";
  private static final long MAX_SIZE = 1 << 22;

  private RunLink() {}

  /** Returns {@code gs://BUCKET/PATH}, or "" if the run does not say. */
  static String of(String run) {
    if (Remote.isLink(run)) {
      return run;
    }
    try {
      Path file = PathNames.of(run).resolve(PROW_JOB);
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_SIZE) {
        return "";
      }
      return Link.parse(new ObjectMapper().readTree(file.toFile()).at("/status/url").asText())
          .toString();
    } catch (IOException
        | InvalidPathException
        | BadInputException
            e) { // The link is only a convenience, and reading the run has reported any damage.
      return "";
    }
  }
}
