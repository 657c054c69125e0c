package io.holdfast.read;

import io.holdfast.read.Layout.Role;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Sources;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Given;
import io.holdfast.timeline.Input;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Watch;
import io.holdfast.timeline.Unused;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads every input into one dossier, and accounts for each file that gives no evidence. */
public final class Intake implements Sources.Visitor {
  private final String argument;
  private final ReadOptions options;
  private final List<Evidence> evidence = new ArrayList<>();

  /** The files that gave no evidence, and matter only if they lie outside every dump and job. */
  private final List<Evidence> withoutEvidence = new ArrayList<>();

  private final List<Given> given = new ArrayList<>();
  private final PhaseCopies copies = new PhaseCopies();
  private final DumpCopies dumpCopies = new DumpCopies();
  private final Map<String, GitStore> repositories = new TreeMap<>();
  private final SetAsideFiles setAside;

  /** The folders of the dumps and jobs under the argument. */
  private final List<String> gathered = new ArrayList<>();

  private Intake(String argument, ReadOptions options) {
    this.argument = argument;
    this.options = options;
    this.setAside = new SetAsideFiles(argument, options.listFiles());
  }

  /** Reads files, folders and standard input. Damage is recorded in the dossier, not thrown. */
  public static Dossier read(Sources sources, Given given, ReadOptions options) {
    List<Evidence> evidence = new ArrayList<>();
    Given all = given;
    for (String argument : sources.arguments()) {
      Intake intake = new Intake(Sources.shown(argument), options);
      sources.walk(argument, intake);
      evidence.addAll(intake.finish());
      all = intake.given.stream().reduce(all, Given::orElse);
    }
    return new Dossier(all, MissingFiles.replace(evidence, options));
  }

  private List<Evidence> finish() {
    repositories.forEach(this::readRepository);
    evidence.replaceAll(this::excusedIfGathered);
    for (Evidence file : withoutEvidence.stream().map(this::excusedIfGathered).toList()) {
      if (file.unused().stream().allMatch(Unused::isSetAside)) {
        file.unused().forEach(setAside::add);
      } else {
        evidence.add(file);
      }
    }
    if (evidence.isEmpty()) {
      Findings findings = findings(Entry.named(argument));
      findings.format("folder");
      findings.notUnderstood(
          Unused.Reason.EMPTY, 0, "holds no interval file, build log or cluster object");
      evidence.addAll(findings.evidence());
    }
    setAside.evidence().ifPresent(evidence::add);
    return evidence;
  }

  private void readRepository(String path, GitStore store) {
    Findings findings = findings(Entry.named(path));
    if (store.hasObjects() || path.endsWith(".git")) {
      ResourceWatch.read(store, findings);
    }
    boolean ofCluster =
        !findings.isEmpty()
            || !path.endsWith("/.git")
            || argument.contains(".git")
            || gaveEvidence(path.replaceFirst("\\.git$", "cluster-scoped-resources/"))
            || evidence.isEmpty();
    if (ofCluster && (findings.isDamaged() || !findings.isEmpty())) {
      evidence.addAll(findings.evidence());
    } else {
      setAside.add(findings.entry(), Unused.Reason.NO_EVIDENCE);
    }
  }

  /** A dump holds every kind, and nobody handed over a failing one to have it judged. */
  private Evidence excusedIfGathered(Evidence file) {
    if (file.unused().isEmpty() || !isGathered(file.input().path())) {
      return file;
    }
    List<Unused> parts =
        file.unused().stream()
            .map(
                part ->
                    switch (part.reason()) {
                      case OTHER_KIND ->
                          new Unused(
                              Unused.Reason.GATHERED, part.detail(), part.count(), part.source());
                      case NOT_JUDGED ->
                          new Unused(Unused.Reason.GATHERED, "", part.count(), part.source());
                      default -> part;
                    })
            .toList();
    return new Evidence(file.input(), file.clock(), file.observations(), file.warnings(), parts);
  }

  private boolean isGathered(String path) {
    for (String folder : gathered) {
      if (path.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean wants(Entry entry) {
    String folder = isGathered(entry.path()) ? null : Layout.gatheredUnder(entry);
    if (folder != null) {
      gathered.add(folder);
    }
    Role role = Layout.role(entry);
    Unused.Reason reason =
        role == Role.BULK
            ? Unused.Reason.BULK
            : role == Role.PRIVATE
                ? Unused.Reason.PRIVATE
                : copies.isNeedless(entry) ? Unused.Reason.COPY : null;
    if (reason != null) {
      setAside.add(entry, reason);
    }
    return reason == null;
  }

  @Override
  public void unreadable(Entry entry, boolean folder, String cause) {
    if (folder && Layout.isPrivate(new Entry(entry.path() + "/", entry.inner() + "/"))) {
      setAside.add(entry, Unused.Reason.PRIVATE);
    } else {
      notUnderstood(entry, "unknown", Unused.Reason.DAMAGED, cause);
    }
  }

  @Override
  public void notFollowed(Entry entry, String cause) {
    boolean needed =
        new Candidate(entry, Layout.role(entry), "").mayHoldEvidence()
            || FileNames.isBuildLog(entry);
    notUnderstood(entry, "unknown", needed ? Unused.Reason.DAMAGED : Unused.Reason.LINK, cause);
  }

  @Override
  public void lost(Entry entry, String cause) {
    notUnderstood(entry, "unknown", Unused.Reason.DAMAGED, cause);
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
    if (FileNames.isSystemLog(entry) && !entry.named() && !gaveEvidence(entry.path() + "!/")) {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
    } else {
      notUnderstood(entry, "archive", Unused.Reason.DAMAGED, cause);
    }
  }

  @Override
  public void file(Entry entry, Content content) throws IOException {
    Role role = Layout.role(entry);
    if (role == Role.GIT) {
      GitStore.add(entry, content.allBytes(), repositories);
      return;
    }
    Candidate file = Candidate.of(entry, role, content);
    if (role != Role.OTHER && dumpCopies.isNeedless(file)) {
      setAside.add(entry, Unused.Reason.COPY);
    } else if (!entry.named() && FileIntake.isOwnReport(content)) {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
    } else if (FileIntake.isRedacted(content)) {
      redacted(file);
    } else {
      Findings findings = findings(entry);
      new FileIntake(file, content, findings).read();
      GatherTimes.addFromPath(findings);
      keep(file, findings);
    }
  }

  private void redacted(Candidate file) {
    Entry entry = file.entry();
    Findings findings = findings(entry);
    String cause = "CI has removed this file's content";
    boolean ofSubjects =
        file.role() == Role.SUBJECTS
            || entry
                .name()
                .matches("(clusterserviceversions|machineconfigpools)\\.json|e2e-monitor-tests.*");
    if ((file.shouldHoldEvidence() && !entry.name().startsWith("cluster-data"))
        || ofSubjects
        || (FileNames.isBuildLog(entry) && !Layout.isOutputOfJobStep(entry))) {
      findings.notUnderstood(Unused.Reason.REDACTED, 0, cause);
    } else if (file.mayHoldEvidence() || FileNames.isBuildLog(entry)) {
      findings.warn(Unused.Reason.REDACTED.code(), 0, cause);
      findings.setAside(Unused.Reason.NO_EVIDENCE, "", 0);
    } else {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
      return;
    }
    evidence.addAll(findings.evidence(Input.Status.REDACTED));
  }

  private void keep(Candidate file, Findings findings) {
    for (Dossier saved : findings.saved()) {
      evidence.addAll(saved.evidence());
      given.add(saved.given());
    }
    if (!findings.saved().isEmpty() && !findings.isDamaged()) {
      return;
    }
    if (findings.isEmpty() && findings.unused().isAllSetAside()) {
      if (!findings.unused().has(Unused.Reason.OTHER_KIND)) {
        findings.setAside(Unused.Reason.NO_EVIDENCE, "", 0);
      }
      if (file.shouldHoldEvidence()) {
        findings.warn(
            "no-evidence",
            0,
            "holds no record of an operator or of ClusterVersion; this gives some: oc get"
                + " clusteroperator,clusterversion -o yaml");
      }
    }
    if (findings.isEmpty() && !file.shouldHoldEvidence()) {
      withoutEvidence.addAll(findings.evidence());
      return;
    }
    for (Evidence part : findings.evidence()) {
      evidence.add(part);
      copies.wasRead(findings.entry(), part);
    }
    if (!findings.isEmpty() && !findings.isDamaged()) {
      dumpCopies.wasRead(file);
    }
  }

  private void notUnderstood(Entry entry, String format, Unused.Reason reason, String cause) {
    Findings findings = findings(entry);
    findings.format(format);
    findings.notUnderstood(reason, 0, cause);
    evidence.addAll(findings.evidence());
  }

  private boolean gaveEvidence(String prefix) {
    return evidence.stream().anyMatch(file -> file.input().path().startsWith(prefix));
  }

  private Findings findings(Entry entry) {
    return new Findings(entry, options);
  }
}
