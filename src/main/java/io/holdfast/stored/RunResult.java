package io.holdfast.stored;

import java.util.List;
import java.util.Map;

/**
 * What a fleet keeps of one run. It is saved as JSON under the names of its components: add to
 * them, and rename nothing.
 *
 * @param settings the build of holdfast, a slash, and a digest of the rules and options. The first
 *     release wrote the digest alone
 * @param stamp a digest of the names, sizes and times of the run's files, by which a resumed fleet
 *     detects changes
 * @param verdicts for each rule and each verdict, the subjects that got it
 */
public record RunResult(
    int schemaVersion,
    String kind,
    String name,
    String settings,
    String stamp,
    String verdict,
    String detail,
    Map<String, String> facts,
    Map<String, Map<String, List<String>>> verdicts,
    List<Length> lengths,
    List<Use> exceptions,
    List<Outcome> scenarios,
    Details details) {
  public static final int VERSION = 1;
  public static final String KIND = "fleet-run";

  /** One violation's length. */
  public record Length(String rule, String subject, long millis) {}

  /**
   * How one exception was used in the run. {@code expires} is empty if it never expires, and {@code
   * undecided} is true if it may have applied.
   */
  public record Use(
      String id,
      String expires,
      boolean eligible,
      int hits,
      long longestMillis,
      boolean undecided) {}

  /** The result of replaying the run with one what-if. */
  public record Outcome(
      String name,
      String verdict,
      long outageHiddenMillis,
      long degradedHiddenMillis,
      long upgradeSavedMillis,
      int alertsLost,
      long undecided) {}

  /**
   * What reports show of the run besides its verdicts.
   *
   * @param recorded false in a result of the first release, which saved none of this
   * @param notUnderstood the first part of its input that was not understood; may be empty
   * @param link the run's place in CI's storage, as {@code gs://BUCKET/PATH}; empty if it is not
   *     known
   * @param assumedPasses for each subject, how many of its passes rest on assumed values
   */
  public record Details(
      boolean recorded,
      String notUnderstood,
      String link,
      Cause cause,
      List<Finding> findings,
      Map<String, Integer> assumedPasses) {
    public static final Details NONE = new Details(false, "", "", Cause.NONE, List.of(), Map.of());
  }

  /**
   * Why a run failed.
   *
   * @param title the same for all runs that failed in this way, so it names no node and no time
   * @param lines its detail in this run, what it means, and what to do
   */
  public record Cause(String title, List<Line> lines) {
    public static final Cause NONE = new Cause("", List.of());
  }

  /** One incident, as {@code check} words it. */
  public record Finding(String subject, String verdict, String summary, List<Line> lines) {}

  /** A line with an empty label continues the one before. */
  public record Line(String label, String text) {}

  /** The build of holdfast that judged the run; empty for the first release. */
  public String build() {
    return settings.substring(0, Math.max(0, settings.indexOf('/')));
  }

  /** A run that could not be judged at all. */
  public static RunResult failed(String name, String settings, String why) {
    return new RunResult(
        VERSION,
        KIND,
        name,
        settings,
        "",
        "error",
        why,
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        List.of(),
        Details.NONE);
  }
}
