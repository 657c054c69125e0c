package io.holdfast.read;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.OpenShiftEvidence;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.read.documents.ContainerLogs;
import io.holdfast.read.dump.GitStore;
import io.holdfast.read.dump.RedundantDumpFiles;
import io.holdfast.read.dump.ResourceWatch;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Sources;
import io.holdfast.timeline.FileLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Visits the files under each argument, and sorts them into evidence and files set aside. */
public final class InputReader implements Sources.Visitor {
  private final String argument;
  private final ReadOptions options;
  private final List<FileEvidence> evidence = new ArrayList<>();

  /** The files that gave no evidence, and matter only if they lie outside every dump and job. */
  private final List<FileEvidence> withoutEvidence = new ArrayList<>();

  /** What a CI job says of itself. It never stands in for evidence, so it is added last. */
  private final List<FileEvidence> jobReports = new ArrayList<>();

  private final List<UserOverrides> savedOverrides = new ArrayList<>();
  private final RedundantIntervalFiles intervalCopies = new RedundantIntervalFiles();
  private final RedundantDumpFiles dumpCopies = new RedundantDumpFiles();
  private final Map<String, GitStore> repositories = new TreeMap<>();
  private final KindFilter kinds;

  /** The files that were opened only because the dump might not be OpenShift's. */
  private final Map<String, Entry> openedForOtherKinds = new TreeMap<>();

  private final SetAsideFiles setAside;

  private InputReader(String argument, ReadOptions options) {
    this.argument = argument;
    this.kinds = options.kinds().fresh();
    this.options = options.with(kinds);
    this.setAside = new SetAsideFiles(argument, options.listFiles());
  }

  /** Reads files, folders and standard input. Damage is recorded in the result, not thrown. */
  public static ClusterEvidence read(
      Sources sources, UserOverrides overrides, ReadOptions options) {
    List<InputReader> readers = new ArrayList<>();
    UserOverrides all = overrides;
    for (String argument : sources.arguments()) {
      InputReader reader = new InputReader(Sources.displayName(argument), options);
      sources.walk(argument, reader);
      reader.repositories.forEach(reader::readRepository);
      readers.add(reader);
      all = reader.savedOverrides.stream().reduce(all, UserOverrides::orElse);
    }
    boolean openShift = readers.stream().anyMatch(InputReader::showsOpenShift);
    List<FileEvidence> evidence = new ArrayList<>();
    readers.forEach(reader -> evidence.addAll(reader.finish(openShift)));
    if (openShift && OpenShiftEvidence.isPlainKubernetes(new ClusterEvidence(all, evidence))) {
      readers.stream()
          .filter(InputReader::showsOpenShift)
          .forEach(reader -> evidence.add(reader.openShiftMark()));
    }
    return new ClusterEvidence(all, MissingFiles.replace(evidence, options));
  }

  private boolean showsOpenShift() {
    return kinds.isOpenShift() || evidence.stream().anyMatch(OpenShiftEvidence::isIn);
  }

  /**
   * Records that the argument is OpenShift's, where none of the evidence that was kept shows it.
   */
  private FileEvidence openShiftMark() {
    Identity mark = new Identity(Identity.DISTRIBUTION, "OpenShift", FileLocation.of(argument));
    return new FileEvidence(
        new Input(argument, InputFormat.FOLDER, Input.Status.SET_ASIDE),
        TimePrecision.DATED,
        List.of(mark),
        List.of());
  }

  private void dropUnwantedKinds() {
    openedForOtherKinds.values().forEach(entry -> setAside.add(entry, Reason.BULK));
    withoutEvidence.removeIf(file -> openedForOtherKinds.containsKey(file.input().path()));
    List<FileEvidence> all = List.copyOf(evidence);
    evidence.clear();
    for (FileEvidence file : all) {
      FileEvidence rest = kinds.withoutUnwanted(file);
      if (!openedForOtherKinds.containsKey(file.input().path())) {
        (rest.observations().isEmpty() && !file.observations().isEmpty()
                ? withoutEvidence
                : evidence)
            .add(rest);
      }
    }
  }

  private FileEvidence accounted(FileEvidence file) {
    return file.unused().isEmpty() || !kinds.isInGatheredFolder(file.input().path())
        ? file
        : GatheredFiles.withUnjudgedSetAside(file);
  }

  private List<FileEvidence> finish(boolean openShift) {
    if (openShift) {
      dropUnwantedKinds();
    }
    evidence.replaceAll(this::accounted);
    withoutEvidence.replaceAll(this::accounted);
    for (FileEvidence file : withoutEvidence) {
      if (file.unused().stream().allMatch(Unused::isSetAside)) {
        file.unused().forEach(setAside::add);
      } else {
        evidence.add(file);
      }
    }
    if (evidence.isEmpty()) {
      String cause =
          jobReports.isEmpty()
              ? "holds no interval file, build log or cluster object"
              : "holds the job's own report, and no record of a cluster";
      notUnderstood(Entry.named(argument), InputFormat.FOLDER, Reason.EMPTY, cause);
    }
    setAside.evidence().ifPresent(evidence::add);
    evidence.addAll(jobReports);
    return evidence;
  }

  private void readRepository(String path, GitStore store) {
    EvidenceBuilder builder = newBuilder(Entry.named(path));
    if (store.hasObjects() || path.endsWith(".git")) {
      ResourceWatch.read(store, builder);
    }
    boolean isClusterRepository =
        !builder.isEmpty()
            || !path.endsWith("/.git")
            || argument.contains(".git")
            || gaveEvidence(path.replaceFirst("\\.git$", "cluster-scoped-resources/"))
            || evidence.isEmpty();
    if (isClusterRepository && (builder.isDamaged() || !builder.isEmpty())) {
      evidence.addAll(builder.build());
    } else {
      setAside.add(builder.entry(), Reason.NO_EVIDENCE);
    }
  }

  @Override
  public boolean wants(Entry entry) {
    kinds.visit(entry);
    Role role = DumpLayout.role(entry);
    if (DumpLayout.isInDump(entry, role)) {

      kinds.markDumpFile(entry);
    }
    if (!kinds.isOpenShift()
        && kinds.isGathered(entry.path())
        && options.knowledge().get().openShiftPaths().matcher(entry.inner()).find()) {
      kinds.markOpenShift();
    }
    Reason reason =
        switch (role) {
          case BULK -> Reason.BULK;
          case OTHER_KINDS -> wantsOtherKinds(entry) ? null : Reason.BULK;
          case PRIVATE -> Reason.PRIVATE;
          default -> intervalCopies.isRedundant(entry) ? Reason.COPY : null;
        };
    if (reason != null) {
      setAside.add(entry, reason);
    }
    return reason == null;
  }

  private boolean wantsOtherKinds(Entry entry) {
    if (kinds.namesKindIn(entry.inner())) {
      return true;
    }
    if (!kinds.isOpenShift()) {
      openedForOtherKinds.put(entry.path(), entry);
    }
    return !kinds.isOpenShift();
  }

  @Override
  public void unreadable(Entry entry, boolean folder, String cause) {
    if (folder && DumpLayout.isPrivate(new Entry(entry.path() + "/", entry.inner() + "/"))) {
      setAside.add(entry, Reason.PRIVATE);
    } else {
      notUnderstood(entry, InputFormat.UNKNOWN, Reason.DAMAGED, cause);
    }
  }

  @Override
  public void notFollowed(Entry entry, String cause) {
    boolean needed =
        new InputFile(entry, DumpLayout.role(entry), "").mayHoldEvidence()
            || FileNames.isBuildLog(entry);
    notUnderstood(entry, InputFormat.UNKNOWN, needed ? Reason.DAMAGED : Reason.LINK, cause);
  }

  @Override
  public void lost(Entry entry, String cause) {
    notUnderstood(entry, InputFormat.UNKNOWN, Reason.DAMAGED, cause);
  }

  @Override
  public void note(Entry entry, String text) {
    EvidenceBuilder builder = newBuilder(entry);
    builder.format(InputFormat.LINK);
    builder.warn(Warning.Code.LINK, 0, text);
    evidence.addAll(builder.build());
  }

  @Override
  public boolean coversMonitorRun(Entry entry) {
    return evidence.stream()
        .filter(file -> file.input().path().equals(entry.path()))
        .flatMap(file -> file.all(Coverage.class))
        .anyMatch(coverage -> coverage.extent() != Extent.EXCERPT);
  }

  @Override
  public boolean reportsFailedStep() {
    return jobReports.stream()
        .flatMap(file -> file.all(Observation.JobResult.class))
        .anyMatch(job -> !job.report().steps().isEmpty());
  }

  @Override
  public void damagedArchive(Entry entry, String cause) {
    if (FileNames.isSystemLog(entry) && !entry.named() && !gaveEvidence(entry.path() + "!/")) {
      setAside.add(entry, Reason.NO_EVIDENCE);
    } else {
      notUnderstood(entry, InputFormat.ARCHIVE, Reason.DAMAGED, cause);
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
    if (role != Role.OTHER && dumpCopies.isRedundant(file)) {
      setAside.add(entry, Reason.COPY);
    } else if (!entry.named()
        && (FileParser.isOwnReport(content) || ContainerLogs.begins(content.head()))) {
      setAside.add(entry, Reason.NO_EVIDENCE);
    } else if (MissingFiles.isRedacted(content)) {
      List<FileEvidence> redacted = MissingFiles.redacted(file, newBuilder(entry));
      evidence.addAll(redacted);
      if (redacted.isEmpty()) {
        setAside.add(entry, Reason.NO_EVIDENCE);
      }
    } else {
      EvidenceBuilder builder = newBuilder(entry);
      List<ClusterEvidence> saved = new ArrayList<>();
      new FileParser(file, content, builder, saved).read();
      keep(file, builder, saved);
      builder.buildJobReport().ifPresent(jobReports::add);
    }
  }

  private void keep(InputFile file, EvidenceBuilder builder, List<ClusterEvidence> timelines) {
    for (ClusterEvidence saved : timelines) {
      evidence.addAll(saved.evidence());
      savedOverrides.add(saved.given());
    }
    if (!timelines.isEmpty() && !builder.isDamaged()) {
      return;
    }
    if (builder.isEmpty() && !file.shouldHoldEvidence()) {
      withoutEvidence.addAll(builder.build());
      return;
    }
    for (FileEvidence part : builder.build()) {
      evidence.add(part);
      intervalCopies.wasRead(builder.entry(), part);
      if (!kinds.isOpenShift() && OpenShiftEvidence.isIn(part)) {
        kinds.markOpenShift();
      }
    }
    if (!builder.isEmpty() && !builder.isDamaged()) {
      dumpCopies.wasRead(file);
    }
  }

  private void notUnderstood(Entry entry, InputFormat format, Reason reason, String cause) {
    EvidenceBuilder builder = newBuilder(entry);
    builder.format(format);
    builder.notUnderstood(reason, 0, cause);
    evidence.addAll(builder.build());
  }

  private boolean gaveEvidence(String prefix) {
    return evidence.stream().anyMatch(file -> file.input().path().startsWith(prefix));
  }

  private EvidenceBuilder newBuilder(Entry entry) {
    return new EvidenceBuilder(entry, options);
  }
}
