package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where OpenShift CI stores a job's files, and what it names them. {@code
 * invariants/knowledge/ci.yaml} holds the data and explains each part.
 */
public record CiKnowledge(
    String bucket,
    List<String> formerBuckets,
    String viewer,
    Pattern aggregatedJob,
    Downloads downloads,
    RunFolders runFolders) {
  private static final class Loaded {
    static final CiKnowledge KNOWLEDGE = BuiltInData.read("ci.yaml", CiKnowledge.class);
  }

  /** Regular expressions for the files that are downloaded for a link. */
  public record Downloads(
      List<String> intervals,
      String monitorText,
      List<String> testLogs,
      List<String> charts,
      List<String> stepLogs,
      String largeObjects,
      List<String> summaries,
      List<String> objects,
      List<String> jobResults,
      String testResults,
      String mustGather) {}

  /** The file names that tell the folder of one run from a folder of runs. */
  public record RunFolders(
      Pattern marker, Pattern intervalFile, int maxMonitorRuns, Pattern unlikelyRun) {}

  /** Loads the file on first use. */
  public static CiKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }
}
