package io.holdfast.link;

import io.holdfast.timeline.BadInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A link to a CI run or job, as a location in Google Cloud Storage. No request goes to the link's
 * own host.
 *
 * @param job the folder that holds the job's runs, or pointers to them
 * @param id null if it is a job's link
 */
public record Link(String bucket, String job, @Nullable String id) {
  private static final String NAME = "[\\w-][\\w.+=@-]*+";
  private static final Pattern PATTERN =
      Pattern.compile(
          "(?:gs://|https?://(?:storage\\.(?:googleapis|cloud\\.google)\\.com/|[^/]++/(?:view/gc?s|job-history(?:/gc?s)?|gcs)/))"
              + "(?<bucket>[a-z0-9][a-z0-9._-]{1,221}+)/(?<job>logs/"
              + NAME
              + "|pr-logs/directory/"
              + NAME
              + "|pr-logs/pull/(?:batch|\\d++|"
              + NAME
              + "/\\d++)/"
              + NAME
              + ")(?:/(?<id>\\d{1,30}+)(?:/.*+)?|/?)");

  /** Throws {@link BadInputException} for any other link. */
  public static Link parse(String text) {
    Matcher matcher =
        PATTERN.matcher(
            text.strip()
                .replaceFirst("(?s)[?#].*", "")
                .replaceAll("(?i)%2f", "/")
                .replaceAll("(?<!:)//++", "/"));
    if (!matcher.matches()
        || (matcher.group("id") != null && matcher.group("job").startsWith("pr-logs/directory/"))) {
      throw new BadInputException(
          text
              + ": not a link to a CI run, such as"
              + " https://prow.ci.openshift.org/view/gs/BUCKET/logs/JOB/ID");
    }
    return new Link(matcher.group("bucket"), matcher.group("job"), matcher.group("id"));
  }

  /** Whether the job's folder has, for each run, a small file that contains the run's link. */
  boolean hasPointers() {
    return job.startsWith("pr-logs/directory/");
  }

  Link in(String otherBucket) {
    return new Link(otherBucket, job, id);
  }

  Link run(@Nullable String otherId) {
    return new Link(bucket, job, otherId);
  }

  /** The prefix of the names of its objects. */
  String prefix() {
    return job + "/" + (id == null ? "" : id + "/");
  }

  @Override
  public String toString() {
    return "gs://" + bucket + "/" + job + (id == null ? "" : "/" + id);
  }
}
