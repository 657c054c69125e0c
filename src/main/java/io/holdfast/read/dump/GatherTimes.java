package io.holdfast.read.dump;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.source.Content;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * When a dump was gathered: from the file {@code timestamp}, or from an Insights archive's name.
 */
public final class GatherTimes implements FormatReader {
  private static final Pattern INSIGHTS =
      Pattern.compile(
          "^(.*insights-(\\d{4}-\\d\\d-\\d\\d)-(\\d\\d)(\\d\\d)(\\d\\d)[^/]*+/)config/");

  @Override
  public boolean accepts(InputFile file) {
    return file.entry().name().equals("timestamp") && Timestamps.findGoTime(file.head()) != null;
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) {
    findings.format(InputFormat.TIMESTAMP);
    List<Instant> times =
        content
            .head()
            .lines()
            .flatMap(line -> Stream.ofNullable(Timestamps.findGoTime(line)))
            .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
            .sorted()
            .toList();
    findings.add(
        new GatherPeriod(
            findings.entry().folder(),
            times.get(0),
            times.get(times.size() - 1),
            findings.source(0)));
  }

  /** Dates a file that has evidence, if it is in an Insights archive. */
  public static void addFromPath(EvidenceBuilder findings) {
    Matcher found = INSIGHTS.matcher(findings.entry().path());
    Instant end =
        found.find()
            ? Timestamps.tryParse(
                found.group(2)
                    + "T"
                    + found.group(3)
                    + ":"
                    + found.group(4)
                    + ":"
                    + found.group(5)
                    + "Z")
            : null;
    if (end != null && !findings.isEmpty()) {
      Instant start = end.minus(findings.knowledge().insightsGatheringTakesUpTo());
      findings.add(new GatherPeriod(found.group(1), start, end, findings.source(0)));
    }
  }
}
