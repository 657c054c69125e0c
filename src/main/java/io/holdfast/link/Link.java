package io.holdfast.link;

import io.holdfast.timeline.BadInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A link to a CI run or job, as the place in Google Cloud Storage that it stands for. The link's
 * own host is never asked for anything.
 *
 * @param job the folder that holds the job's runs, or pointers to them
 * @param id null if it is a job's link
 */
public record Link(String bucket, String job, @Nullable String id) {
  private static final String NAME = "[\\w-][\\w.+=@-]*+";
  private static final Pattern FORM =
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
    Matcher form =
        FORM.matcher(
            text.strip()
                .replaceFirst("(?s)[?#].*", "")
                .replaceAll("(?i)%2f", "/")
                .replaceAll("(?<!:)//++", "/"));
    if (!form.matches()
        || (form.group("id") != null && form.group("job").startsWith("pr-logs/directory/"))) {
      throw new BadInputException(
          text
              + ": not a link to a CI run, such as"
              + " https://prow.ci.openshift.org/view/gs/BUCKET/logs/JOB/ID");
    }
    return new Link(form.group("bucket"), form.group("job"), form.group("id"));
  }

  /** Whether the job's folder has a small file for each run, with its link. */
  boolean hasPointers() {
    return job.startsWith("pr-logs/directory/");
  }

  Link in(String otherBucket) {
    return new Link(otherBucket, job, id);
  }

  Link run(@Nullable String otherId) {
    return new Link(bucket, job, otherId);
  }

  /** What the names of its objects begin with. */
  String prefix() {
    return job + "/" + (id == null ? "" : id + "/");
  }

  @Override
  public String toString() {
    return "gs://" + bucket + "/" + job + (id == null ? "" : "/" + id);
  }
}
