package io.holdfast.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.source.Causes;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Sources;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Given;
import io.holdfast.timeline.Input;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Reads every input into one dossier, choosing each file's reader by its content. */
public final class Intake implements Sources.Visitor {
  /** The first format that accepts a file reads it. */
  private static final List<Format> FORMATS =
      List.of(
          new SavedTimeline(),
          new JsonFormat(),
          new ChartPageFormat(),
          new YamlFormat(),
          new MonitorTextFormat());

  private static final String REDACTED = "This file contained potentially sensitive information";

  /** How long before its monitor a test suite may have started, and so stamped its files. */
  private static final Duration SUITE_LEAD = Duration.ofMinutes(15);

  private final List<Evidence> evidence = new ArrayList<>();
  private final List<Given> given = new ArrayList<>();
  private final List<WholePhase> wholePhases = new ArrayList<>();

  /** A phase that has been read from a complete interval file. */
  private record WholePhase(String folder, Instant stamp, Instant end) {
    boolean makesNeedless(Entry entry, Instant other) {
      return folder.equals(entry.folder())
          && (other.equals(stamp)
              || (other.isAfter(stamp)
                  && other.isBefore(end)
                  && other.isBefore(stamp.plus(SUITE_LEAD))));
    }
  }

  private Intake() {}

  /** Reads files, folders and standard input. Damage is recorded in the dossier, not thrown. */
  public static Dossier read(List<String> arguments, InputStream standardInput, Given given) {
    Intake intake = new Intake();
    for (String argument : new TreeSet<>(arguments)) {
      int before = intake.evidence.size();
      intake.wholePhases.clear();
      Sources.walk(argument, standardInput, intake);
      if (intake.evidence.size() == before) {
        Findings findings = new Findings(new Entry(argument, true, InputStream::nullInputStream));
        findings.format("folder");
        findings.warn("no-evidence", 0, "holds no interval file, build log or cluster object");
        intake.evidence.add(findings.evidence());
      }
    }
    return new Dossier(intake.given.stream().reduce(given, Given::orElse), intake.evidence);
  }

  @Override
  public void unreadable(String path, String cause) {
    Findings findings = new Findings(new Entry(path, true, InputStream::nullInputStream));
    findings.damaged(0, cause);
    evidence.add(findings.evidence());
  }

  @Override
  public void file(Entry entry) {
    if (FileNames.isPrivate(entry) || isNeedlessCopy(entry)) {
      return;
    }
    Findings findings = new Findings(entry);
    boolean expected = FileNames.shouldHoldEvidence(entry);
    try (InputStream raw = entry.opener().open()) {
      Content content = new Content(raw);
      if (content.head().stripLeading().startsWith(REDACTED)) {
        if (expected || FileNames.isBuildLog(entry)) {
          findings.warn("redacted", 0, "CI has removed this file's content");
          evidence.add(findings.evidence(Input.Status.REDACTED));
        }
        return;
      }
      expected |= read(content, findings);
    } catch (IOException e) {
      findings.damaged(0, Causes.of(e));
    }
    keep(findings, expected || (findings.isDamaged() && FileNames.isBuildLog(entry)));
  }

  /** Returns whether the file is damaged and of a format that holds evidence. */
  private static boolean read(Content content, Findings findings) throws IOException {
    Optional<Format> format =
        FORMATS.stream().filter(f -> f.accepts(findings.entry(), content.head())).findFirst();
    int line = 0;
    String cause = null;
    if (format.isPresent()) {
      try {
        format.get().read(content, findings);
      } catch (JsonProcessingException e) {
        line = SyntaxErrors.line(e);
        cause = SyntaxErrors.cause(e);
      }
      content.drain();
    }
    cause = content.damage() != null ? content.damage() : cause;
    if (cause != null) {
      findings.damaged(line, cause);
    }
    return format.isPresent() && findings.isDamaged();
  }

  private void keep(Findings findings, boolean expected) {
    for (Dossier saved : findings.saved()) {
      evidence.addAll(saved.evidence());
      given.add(saved.given());
    }
    boolean silent = !findings.saved().isEmpty() && !findings.isDamaged();
    if (silent || (findings.isEmpty() && !expected)) {
      return;
    }
    if (findings.isEmpty() && !findings.isDamaged()) {
      findings.warn("no-evidence", 0, "holds no record of an operator or of ClusterVersion");
    }
    Evidence file = findings.evidence();
    evidence.add(file);
    Instant stamp = FileNames.stamp(findings.entry());
    if (stamp != null && FileNames.isComplete(findings.entry())) {
      file.all(Watch.class)
          .filter(watch -> watch.extent() == Extent.COMPLETE)
          .forEach(
              watch ->
                  wholePhases.add(new WholePhase(findings.entry().folder(), stamp, watch.to())));
    }
  }

  /** A job keeps a dozen large copies and subsets of each phase's intervals. One is enough. */
  private boolean isNeedlessCopy(Entry entry) {
    Instant stamp = FileNames.stamp(entry);
    return stamp != null
        && (FileNames.isComplete(entry) || FileNames.isChart(entry))
        && wholePhases.stream().anyMatch(phase -> phase.makesNeedless(entry, stamp));
  }
}
