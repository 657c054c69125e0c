package io.holdfast.report.prose;

import io.holdfast.evidence.Input;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.JobReport.FailedStep;
import io.holdfast.evidence.JobReport.FailedTest;
import io.holdfast.knowledge.CiKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.report.prose.Outline.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The section that tells why a CI job failed, in the job's own words. */
public final class JobSection {
  private static final String TITLE = "The job's own report (not judged by holdfast)";
  private static final int TESTS_LISTED = 10;

  /** With more tests than this, their names alone fill the first screen. */
  private static final int TESTS_WITH_MESSAGE = 3;

  private static final int MESSAGE_WIDTH = 220;
  private static final Pattern RUN_LINK =
      Pattern.compile("gs://[\\w.-]++/(?:logs|pr-logs/pull/[\\w.-]++(?:/\\d++)?)/[\\w.-]++/\\d++");

  private JobSection() {}

  /** One section, or none if no step and no test failed and the job is not an aggregated one. */
  public static List<Section> of(Recording recording) {
    JobReport job = recording.origin().job();
    Section section = new Section(TITLE);
    section.add(
        "Result",
        job.passed() && job.hasFailures() ? "the job passed; what follows did not fail it" : "");
    section.addAll("Step", job.steps().stream().map(JobSection::step));
    List<FailedTest> blocking = job.tests().stream().filter(test -> !test.informing()).toList();
    section.addAll(
        "Failed",
        blocking.stream()
            .limit(TESTS_LISTED)
            .flatMap(test -> test(test, blocking.size() <= TESTS_WITH_MESSAGE)));
    if (blocking.size() > TESTS_LISTED) {
      section.add(
          "",
          "and "
              + Phrases.count(blocking.size() - TESTS_LISTED, "more test")
              + "; --format json lists all");
    }
    if (!section.lines().isEmpty()) {
      section.add("Left out", harmless(job.flakes().size(), job.tests().size() - blocking.size()));
    }
    if (!job.childRuns().isEmpty()) {
      section.add(
          "Next",
          "this job sums up "
              + Phrases.count(job.childRuns().size(), "other run")
              + ". To judge them:");
      section.add("", "holdfast fleet " + fleetArguments(recording));
    }
    return Section.nonEmpty(section);
  }

  private static String step(FailedStep step) {
    return Phrases.join(": ", step.name() + " failed", shortened(step.message()));
  }

  private static Stream<String> test(FailedTest test, boolean withMessage) {
    JobReport.Runs runs = test.runs();
    if (runs != null) {
      return Stream.of(
          "in "
              + runs.failed()
              + " of "
              + Phrases.count(runs.failed() + runs.passed(), "run")
              + ": "
              + test.name(),
          // The counts alone do not explain why a test that mostly passed has failed.
          runs.failed() <= runs.passed() ? "  " + shortened(test.message()) : "");
    }
    return Stream.of(
        test.name(),
        withMessage && !test.message().isEmpty() ? "  " + shortened(test.message()) : "");
  }

  private static String harmless(int flakes, int informing) {
    String counts =
        Phrases.join(
            " and ",
            flakes == 0 ? "" : Phrases.count(flakes, "flake"),
            informing == 0 ? "" : Phrases.count(informing, "informing test"));
    return counts.isEmpty() ? "" : counts + ", which cannot fail a job";
  }

  /** The job's own link if it was read by one, or else its child runs, in a shell's braces. */
  private static String fleetArguments(Recording recording) {
    for (Input input : recording.inputs()) {
      Matcher link = RUN_LINK.matcher(input.path());
      if (link.lookingAt()
          && CiKnowledge.builtIn().aggregatedJob().matcher(link.group()).matches()) {
        return link.group();
      }
    }
    Map<String, List<String>> idsByJob = new TreeMap<>();
    for (String run : recording.origin().job().childRuns()) {
      // A saved timeline could hold any text here, and people paste this into a shell.
      if (RUN_LINK.matcher(run).matches()) {
        idsByJob
            .computeIfAbsent(StringUtils.substringBeforeLast(run, "/"), job -> new ArrayList<>())
            .add(StringUtils.substringAfterLast(run, "/"));
      }
    }
    return idsByJob.entrySet().stream()
        .map(job -> job.getKey() + "/" + alternatives(job.getValue()))
        .collect(Collectors.joining(" "));
  }

  private static String alternatives(List<String> ids) {
    return ids.size() == 1 ? ids.get(0) : "{" + String.join(",", ids) + "}";
  }

  private static String shortened(String message) {
    return StringUtils.abbreviateMiddle(
        StringUtils.normalizeSpace(message), " ... ", MESSAGE_WIDTH);
  }
}
