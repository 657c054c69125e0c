package io.holdfast.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.read.Layout.Role;
import io.holdfast.source.Budget;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads every input into one dossier, choosing each file's reader by its content. */
public final class Intake implements Sources.Visitor {
  /** The first format that accepts a file reads it. */
  private static final List<Format> FORMATS =
      List.of(
          new OperatorLogFormat(),
          new GatherTimes(),
          new OriginJunit(),
          new SavedTimeline(),
          new ChangeTable(),
          new JsonFormat(),
          new ChartPageFormat(),
          new YamlFormat(),
          new TextFormat());

  private static final String REDACTED = "This file contained potentially sensitive information";
  private static final Pattern NOTHING = Pattern.compile("(?:\\s|---|#.*+|null)*+");

  private final List<Evidence> evidence = new ArrayList<>();
  private final List<Given> given = new ArrayList<>();
  private final PhaseCopies copies = new PhaseCopies();
  private final DumpCopies dumpCopies = new DumpCopies();
  private final Map<String, GitStore> repositories = new TreeMap<>();

  private final Budget budget;
  private final Hints hints;

  private Intake(Budget budget, Hints hints) {
    this.budget = budget;
    this.hints = hints;
  }

  private Findings findings(Entry entry) {
    return new Findings(entry, budget, hints);
  }

  /** Reads files, folders and standard input. Damage is recorded in the dossier, not thrown. */
  public static Dossier read(Sources sources, Given given, Hints hints) {
    List<Evidence> evidence = new ArrayList<>();
    Given all = given;
    for (String argument : sources.arguments()) {
      Intake intake = new Intake(sources.budget(), hints);
      sources.walk(argument, intake);
      intake.finish(Sources.shown(argument));
      evidence.addAll(intake.evidence);
      all = intake.given.stream().reduce(all, Given::orElse);
    }
    return new Dossier(all, evidence);
  }

  private void finish(String argument) {
    repositories.forEach(
        (path, store) -> {
          Findings findings = findings(Entry.named(path));
          ResourceWatch.read(store, findings);
          keep(
              findings,
              findings.isDamaged()
                  && (argument.contains(".git")
                      || gaveEvidence(path.replaceFirst("\\.git$", "cluster-scoped-resources/"))));
        });
    if (evidence.isEmpty()) {
      Findings findings = findings(Entry.named(argument));
      findings.format("folder");
      findings.warn("no-evidence", 0, "holds no interval file, build log or cluster object");
      evidence.addAll(findings.evidence());
    }
  }

  @Override
  public boolean wants(Entry entry) {
    return Layout.role(entry) != Role.SKIP && !copies.isNeedless(entry);
  }

  @Override
  public void unreadable(Entry entry, boolean folder, String cause) {
    Candidate file = new Candidate(entry, Layout.role(entry), "");
    if (folder ? !Layout.isPrivate(entry) : file.mayHoldEvidence() || FileNames.isBuildLog(entry)) {
      damaged(entry, "unknown", cause);
    }
  }

  @Override
  public void lost(Entry entry, String cause) {
    damaged(entry, "unknown", cause);
  }

  @Override
  public void remark(Entry entry, String text) {
    Findings findings = findings(entry);
    findings.format("link");
    findings.warn("link", 0, text);
    evidence.addAll(findings.evidence());
  }

  @Override
  public boolean isWholeRecord(Entry entry) {
    return evidence.stream()
        .filter(file -> file.input().path().equals(entry.path()))
        .flatMap(file -> file.all(Watch.class))
        .anyMatch(watch -> watch.extent() != Extent.EXCERPT);
  }

  @Override
  public void damagedArchive(Entry entry, String cause) {
    if (FileNames.shouldHoldEvidence(entry) || gaveEvidence(entry.path() + "!/")) {
      damaged(entry, "archive", cause);
    }
  }

  @Override
  public void file(Entry entry, Content content) throws IOException {
    Role role = Layout.role(entry);
    if (role == Role.GIT) {
      GitStore.add(entry, content.allBytes(), repositories);
      return;
    }
    Candidate file = new Candidate(entry, role, content.head());
    if (role != Role.OTHER && dumpCopies.isNeedless(file)) {
      return;
    }
    Findings findings = findings(entry);
    boolean ofInterest = file.mayHoldEvidence() || FileNames.isBuildLog(entry);
    if (content.head().stripLeading().startsWith(REDACTED)) {
      if (ofInterest) {
        findings.warn("redacted", 0, "CI has removed this file's content");
        evidence.addAll(findings.evidence(Input.Status.REDACTED));
      }
      return;
    }
    if (ofInterest || !file.head().isEmpty() || content.damage() != null) {
      ofInterest |= read(file, content, findings);
    }
    GatherTimes.addFromPath(findings);
    keep(findings, file.shouldHoldEvidence() || (ofInterest && findings.isDamaged()));
    if (!findings.isEmpty() && !findings.isDamaged()) {
      dumpCopies.wasRead(file);
    }
  }

  /** Returns whether the file is of a format that holds evidence. */
  private static boolean read(Candidate file, Content content, Findings findings)
      throws IOException {
    Optional<Format> format = FORMATS.stream().filter(f -> f.accepts(file)).findFirst();
    int line = 0;
    String cause = null;
    if (format.isPresent()) {
      try {
        format.get().read(content, findings);
      } catch (JsonProcessingException e) {
        Parsers.requireWithinLimits(e, findings);
        line = SyntaxErrors.line(e);
        cause = SyntaxErrors.cause(e);
      }
      content.drain();
    } else if (file.mustHoldObjects() && !NOTHING.matcher(file.head()).matches()) {
      cause = "holds no object in YAML or JSON";
    }
    cause = content.damage() != null ? content.damage() : cause;
    if (cause != null) {
      findings.damaged(line, cause);
    }
    return format.isPresent();
  }

  private void damaged(Entry entry, String format, String cause) {
    Findings findings = findings(entry);
    findings.format(format);
    findings.damaged(0, cause);
    evidence.addAll(findings.evidence());
  }

  private boolean gaveEvidence(String prefix) {
    return evidence.stream().anyMatch(file -> file.input().path().startsWith(prefix));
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
      findings.warn(
          "no-evidence",
          0,
          "holds no record of an operator or of ClusterVersion; this gives some: oc get"
              + " clusteroperator,clusterversion -o yaml");
    }
    for (Evidence file : findings.evidence()) {
      evidence.add(file);
      copies.wasRead(findings.entry(), file);
    }
  }
}
