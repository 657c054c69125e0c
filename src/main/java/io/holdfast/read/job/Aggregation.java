package io.holdfast.read.job;

import io.holdfast.evidence.JobReport;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an aggregated job says of its child runs, in the same words in its log and its JUnit.
 */
final class Aggregation {
  private static final Pattern COUNTS =
      Pattern.compile("Passed (\\d{1,6}) times, failed (\\d{1,6}) times");
  private static final Pattern CHILD_RUN =
      Pattern.compile(
          "human(?:url|URL):"
              + " https?://[^/\\s]++/view/gc?s/([a-z0-9][a-z0-9._-]++/(?:logs|pr-logs/pull/[\\w.-]++/\\d++)/[\\w-][\\w.-]*+/\\d{1,30}+)(?!\\S)");

  private final SortedSet<String> childRuns = new TreeSet<>();

  /** The counts in a failure's message; null if it has none. */
  static JobReport.@Nullable Runs runs(String message) {
    Matcher counts = COUNTS.matcher(message);
    return counts.find()
        ? new JobReport.Runs(Integer.parseInt(counts.group(1)), Integer.parseInt(counts.group(2)))
        : null;
  }

  /** Adds the child runs that a text links to. */
  void addLinks(String text) {
    if (text.contains(" human")) {
      CHILD_RUN.matcher(text).results().forEach(link -> childRuns.add("gs://" + link.group(1)));
    }
  }

  List<String> childRuns() {
    return List.copyOf(childRuns);
  }
}
