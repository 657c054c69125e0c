package io.holdfast.read.core;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.KindRequest;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Unused;
import io.holdfast.source.Entry;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decides which objects of other kinds are read under one argument. An OpenShift dump holds
 * thousands that nobody chose to have judged, so there only the kinds that a rule names are read.
 * Whether a dump is OpenShift's may show only late. Until then all are read, and {@link
 * #withoutUnwanted} removes them afterwards.
 */
public final class KindFilter {
  private final KindRequest request;
  private final Set<String> declaredKeys;
  private final List<String> gatheredFolders = new ArrayList<>();
  private final Set<String> dumpFiles = new HashSet<>();
  private final Map<Kind, List<FieldSignal>> fields = new HashMap<>();
  private final Map<Kind, Boolean> named = new HashMap<>();
  private boolean openShift;

  public KindFilter(KindRequest request) {
    this.request = request;
    this.declaredKeys =
        request.fields().values().stream()
            .flatMap(List::stream)
            .flatMap(FieldSignal::keys)
            .collect(Collectors.toSet());
  }

  /** A filter for the same rules that has seen no file yet. */
  public KindFilter fresh() {
    return new KindFilter(request);
  }

  /** Notes the folder of a dump or a job, if the file's path shows one. */
  public void visit(Entry entry) {
    String folder = isInGatheredFolder(entry.path()) ? null : DumpLayout.dumpOrJobFolder(entry);
    if (folder != null) {
      gatheredFolders.add(folder);
    }
  }

  public void markOpenShift() {
    openShift = true;
  }

  public boolean isOpenShift() {
    return openShift;
  }

  public boolean isInGatheredFolder(String path) {
    return gatheredFolders.stream().anyMatch(path::startsWith);
  }

  /** Whether a file's objects came with a dump, and were not handed over one by one. */
  public boolean isGathered(String path) {
    return dumpFiles.contains(path) || isInGatheredFolder(path);
  }

  /** Notes a file that is named as a dump's files are, in whatever folder it lies. */
  public void markDumpFile(Entry entry) {
    dumpFiles.add(entry.path());
  }

  public boolean wants(Kind kind, Entry entry) {
    return !openShift || !isGathered(entry.path()) || request.names(kind);
  }

  /** Whether a rule is for the kind, or names one of its subjects. */
  public boolean names(Kind kind) {
    return named.computeIfAbsent(kind, request::names);
  }

  /** Whether the rules name any kind that a dump would not be read for. */
  public boolean namesAny() {
    return !request.named().isEmpty();
  }

  /**
   * Whether a rule names the kind that a path in a dump holds, such as {@code apps/deployments}.
   */
  public boolean namesKindIn(String path) {
    for (KindPattern pattern : request.named()) {
      // The plural of a name may change its last letter, as in policies.
      String stem = pattern.name().toLowerCase(Locale.ROOT).replaceFirst("y$", "");
      if (pattern.kind().info().extra()) {
        continue;
      }
      if (pattern.isWildcard()
          || Pattern.compile("(^|/)" + Pattern.quote(stem) + "(|s|es|ies|ys)(/[^/]++|\\.[a-z.]++)$")
              .matcher(path)
              .find()) {
        return true;
      }
    }
    return false;
  }

  public List<FieldSignal> fieldsOf(Kind kind) {
    return fields.computeIfAbsent(kind, request::fieldsOf);
  }

  /** Whether a key is on the path of a signal that a rule file declares. */
  public boolean isDeclared(String key) {
    return declaredKeys.contains(key);
  }

  /** For a file of an OpenShift dump: counts the objects that were read before that was known. */
  public FileEvidence withoutUnwanted(FileEvidence file) {
    if (!isGathered(file.input().path())
        || file.observations().stream().noneMatch(one -> otherSubject(one).isPresent())) {
      return file;
    }
    List<Observation> kept = new ArrayList<>();
    UnusedParts unused = new UnusedParts();
    file.unused().forEach(unused::add);
    for (Observation one : file.observations()) {
      Kind kind = otherSubject(one).map(Subject::kind).orElse(null);
      if (kind == null || request.names(kind)) {
        kept.add(
            kind != null && one instanceof Snapshot snapshot
                ? snapshot.withDetail(DetailKeys.GATHERED, "true")
                : one);
      } else if (one instanceof Snapshot && !isWorkload(kind)) {
        unused.add(new Unused(Unused.Reason.OTHER_KIND, kind.apiName(), 1, one.source()));
      }
    }
    // What a watch covered is no evidence without its objects.
    boolean onlyCoverage = kept.stream().allMatch(Coverage.class::isInstance);
    return new FileEvidence(
        file.input(),
        file.clock(),
        onlyCoverage ? List.of() : kept,
        file.warnings(),
        unused.list());
  }

  /** Whether objects of the kind are also read as evidence on the operator that they belong to. */
  public static boolean isWorkload(Kind kind) {
    return kind.equals(Kind.POD) || kind.equals(Kind.DEPLOYMENT);
  }

  private static Optional<Subject> otherSubject(Observation one) {
    return one.objectSubject().filter(subject -> subject.kind().info().isOther());
  }
}
