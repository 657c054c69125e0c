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
 * Reads when a dump was gathered, from its {@code timestamp} file or an Insights archive's name.
 */
public final class GatherTimes implements FormatReader {
  private static final Pattern INSIGHTS =
      Pattern.compile("^(.*insights-(\\d{4}-\\d\\d-\\d\\d-\\d{6})[^/]*+/)config/");

  @Override
  public boolean accepts(InputFile file) {
    return file.entry().name().equals("timestamp") && Timestamps.findGoTime(file.head()) != null;
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) {
    builder.format(InputFormat.TIMESTAMP);
    List<Instant> times =
        content
            .head()
            .lines()
            .flatMap(line -> Stream.ofNullable(Timestamps.findGoTime(line)))
            .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
            .sorted()
            .toList();
    Instant last = times.get(times.size() - 1);
    builder.add(new GatherPeriod(builder.entry().folder(), times.get(0), last, builder.source(0)));
  }

  /** Dates a file that has evidence, if it is in an Insights archive. */
  public static void addFromPath(EvidenceBuilder builder) {
    Matcher found = INSIGHTS.matcher(builder.entry().path());
    if (builder.isEmpty() || !found.find()) {
      return;
    }
    Instant end = Timestamps.tryParse(found.group(2).replaceFirst("-(..)(..)(..)$", "T$1:$2:$3Z"));
    if (end != null) {
      Instant start = end.minus(builder.knowledge().insightsGatheringTakesUpTo());
      builder.add(new GatherPeriod(found.group(1), start, end, builder.source(0)));
    }
  }
}
