package io.holdfast.read;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.read.dump.GatherTimes;
import io.holdfast.read.dump.GitStore;
import io.holdfast.read.dump.RedundantDumpFiles;
import io.holdfast.read.dump.ResourceWatch;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads every input into one dossier, and accounts for each file that gives no evidence. */
public final class InputReader implements Sources.Visitor {
  private final String argument;
  private final ReadOptions options;
  private final List<FileEvidence> evidence = new ArrayList<>();

  /** The files that gave no evidence, and matter only if they lie outside every dump and job. */
  private final List<FileEvidence> withoutEvidence = new ArrayList<>();

  private final List<UserOverrides> given = new ArrayList<>();
  private final RedundantIntervalFiles copies = new RedundantIntervalFiles();
  private final RedundantDumpFiles dumpCopies = new RedundantDumpFiles();
  private final Map<String, GitStore> repositories = new TreeMap<>();
  private final SetAsideFiles setAside;

  /** The folders of the dumps and jobs under the argument. */
  private final List<String> gathered = new ArrayList<>();

  private InputReader(String argument, ReadOptions options) {
    this.argument = argument;
    this.options = options;
    this.setAside = new SetAsideFiles(argument, options.listFiles());
  }

  /** Reads files, folders and standard input. Damage is recorded in the dossier, not thrown. */
  public static ClusterEvidence read(Sources sources, UserOverrides given, ReadOptions options) {
    List<FileEvidence> evidence = new ArrayList<>();
    UserOverrides all = given;
    for (String argument : sources.arguments()) {
      InputReader intake = new InputReader(Sources.shown(argument), options);
      sources.walk(argument, intake);
      evidence.addAll(intake.finish());
      all = intake.given.stream().reduce(all, UserOverrides::orElse);
    }
    return new ClusterEvidence(all, MissingFiles.replace(evidence, options));
  }

  private List<FileEvidence> finish() {
    repositories.forEach(this::readRepository);
    evidence.replaceAll(this::excusedIfGathered);
    for (FileEvidence file : withoutEvidence.stream().map(this::excusedIfGathered).toList()) {
      if (file.unused().stream().allMatch(Unused::isSetAside)) {
        file.unused().forEach(setAside::add);
      } else {
        evidence.add(file);
      }
    }
    if (evidence.isEmpty()) {
      EvidenceBuilder findings = findings(Entry.named(argument));
      findings.format(InputFormat.FOLDER);
      findings.notUnderstood(
          Unused.Reason.EMPTY, 0, "holds no interval file, build log or cluster object");
      evidence.addAll(findings.evidence());
    }
    setAside.evidence().ifPresent(evidence::add);
    return evidence;
  }

  private void readRepository(String path, GitStore store) {
    EvidenceBuilder findings = findings(Entry.named(path));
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
  private FileEvidence excusedIfGathered(FileEvidence file) {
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
    return new FileEvidence(
        file.input(), file.clock(), file.observations(), file.warnings(), parts);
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
    String folder = isGathered(entry.path()) ? null : DumpLayout.gatheredUnder(entry);
    if (folder != null) {
      gathered.add(folder);
    }
    Role role = DumpLayout.role(entry);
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
    if (folder && DumpLayout.isPrivate(new Entry(entry.path() + "/", entry.inner() + "/"))) {
      setAside.add(entry, Unused.Reason.PRIVATE);
    } else {
      notUnderstood(entry, InputFormat.UNKNOWN, Unused.Reason.DAMAGED, cause);
    }
  }

  @Override
  public void notFollowed(Entry entry, String cause) {
    boolean needed =
        new InputFile(entry, DumpLayout.role(entry), "").mayHoldEvidence()
            || FileNames.isBuildLog(entry);
    notUnderstood(
        entry, InputFormat.UNKNOWN, needed ? Unused.Reason.DAMAGED : Unused.Reason.LINK, cause);
  }

  @Override
  public void lost(Entry entry, String cause) {
    notUnderstood(entry, InputFormat.UNKNOWN, Unused.Reason.DAMAGED, cause);
  }

  @Override
  public void remark(Entry entry, String text) {
    EvidenceBuilder findings = findings(entry);
    findings.format(InputFormat.LINK);
    findings.warn(Warning.Code.LINK, 0, text);
    evidence.addAll(findings.evidence());
  }

  @Override
  public boolean isWholeRecord(Entry entry) {
    return evidence.stream()
        .filter(file -> file.input().path().equals(entry.path()))
        .flatMap(file -> file.all(Coverage.class))
        .anyMatch(watch -> watch.extent() != Extent.EXCERPT);
  }

  @Override
  public void damagedArchive(Entry entry, String cause) {
    if (FileNames.isSystemLog(entry) && !entry.named() && !gaveEvidence(entry.path() + "!/")) {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
    } else {
      notUnderstood(entry, InputFormat.ARCHIVE, Unused.Reason.DAMAGED, cause);
    }
  }

  @Override
  public void file(Entry entry, Content content) throws IOException {
    Role role = DumpLayout.role(entry);
    if (role == Role.GIT) {
      GitStore.add(entry, content.allBytes(), repositories);
      return;
    }
    InputFile file = InputFile.of(entry, role, content);
    if (role != Role.OTHER && dumpCopies.isNeedless(file)) {
      setAside.add(entry, Unused.Reason.COPY);
    } else if (!entry.named() && FileParser.isOwnReport(content)) {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
    } else if (FileParser.isRedacted(content)) {
      redacted(file);
    } else {
      EvidenceBuilder findings = findings(entry);
      List<ClusterEvidence> saved = new ArrayList<>();
      new FileParser(file, content, findings, saved).read();
      GatherTimes.addFromPath(findings);
      keep(file, findings, saved);
    }
  }

  private void redacted(InputFile file) {
    Entry entry = file.entry();
    EvidenceBuilder findings = findings(entry);
    String cause = "CI has removed this file's content";
    boolean ofSubjects =
        file.role() == Role.SUBJECTS
            || entry
                .name()
                .matches("(clusterserviceversions|machineconfigpools)\\.json|e2e-monitor-tests.*");
    if ((file.shouldHoldEvidence() && !entry.name().startsWith("cluster-data"))
        || ofSubjects
        || (FileNames.isBuildLog(entry) && !DumpLayout.isOutputOfJobStep(entry))) {
      findings.notUnderstood(Unused.Reason.REDACTED, 0, cause);
    } else if (file.mayHoldEvidence() || FileNames.isBuildLog(entry)) {
      findings.warn(Warning.Code.REDACTED, 0, cause);
      findings.setAside(Unused.Reason.NO_EVIDENCE, "", 0);
    } else {
      setAside.add(entry, Unused.Reason.NO_EVIDENCE);
      return;
    }
    evidence.addAll(findings.evidence(Input.Status.REDACTED));
  }

  private void keep(InputFile file, EvidenceBuilder findings, List<ClusterEvidence> timelines) {
    for (ClusterEvidence saved : timelines) {
      evidence.addAll(saved.evidence());
      given.add(saved.given());
    }
    if (!timelines.isEmpty() && !findings.isDamaged()) {
      return;
    }
    if (findings.isEmpty() && findings.unused().isAllSetAside()) {
      if (!findings.unused().has(Unused.Reason.OTHER_KIND)) {
        findings.setAside(Unused.Reason.NO_EVIDENCE, "", 0);
      }
      if (file.shouldHoldEvidence()) {
        findings.warn(
            Warning.Code.NO_EVIDENCE,
            0,
            "holds no record of an operator or of ClusterVersion; this gives some: oc get"
                + " clusteroperator,clusterversion -o yaml");
      }
    }
    if (findings.isEmpty() && !file.shouldHoldEvidence()) {
      withoutEvidence.addAll(findings.evidence());
      return;
    }
    for (FileEvidence part : findings.evidence()) {
      evidence.add(part);
      copies.wasRead(findings.entry(), part);
    }
    if (!findings.isEmpty() && !findings.isDamaged()) {
      dumpCopies.wasRead(file);
    }
  }

  private void notUnderstood(Entry entry, InputFormat format, Unused.Reason reason, String cause) {
    EvidenceBuilder findings = findings(entry);
    findings.format(format);
    findings.notUnderstood(reason, 0, cause);
    evidence.addAll(findings.evidence());
  }

  private boolean gaveEvidence(String prefix) {
    return evidence.stream().anyMatch(file -> file.input().path().startsWith(prefix));
  }

  private EvidenceBuilder findings(Entry entry) {
    return new EvidenceBuilder(entry, options);
  }
}
