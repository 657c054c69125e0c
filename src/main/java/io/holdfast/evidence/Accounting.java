package io.holdfast.evidence;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which inputs were used and which were not. The gate and all reports read this.
 *
 * @param inputs the files that were used, or that should have held evidence
 * @param used those of them that gave evidence
 * @param unused all that was set aside or not understood, whole files and parts of files alike
 */
public record Accounting(List<Input> inputs, List<Input> used, List<Unused> unused) {
  public static final Accounting NONE = new Accounting(List.of(), List.of(), List.of());

  /** Accounts for the files, and for the contradictions that were found between them. */
  public static Accounting of(ClusterEvidence evidence, List<Unused> more) {
    return new Accounting(
        inputs(evidence, file -> file.input().status() != Input.Status.SET_ASIDE),
        inputs(evidence, file -> !file.observations().isEmpty()),
        Stream.concat(evidence.files().flatMap(file -> file.unused().stream()), more.stream())
            .distinct()
            .toList());
  }

  private static List<Input> inputs(ClusterEvidence evidence, Predicate<FileEvidence> test) {
    return evidence.files().filter(test).map(FileEvidence::input).distinct().toList();
  }

  public List<Unused> notUnderstood() {
    return unused.stream().filter(one -> !one.isSetAside()).toList();
  }

  public List<Unused> with(Unused.Reason reason) {
    return unused.stream().filter(one -> one.reason() == reason).toList();
  }

  /** How many objects of each kind were not judged, for any of these reasons. */
  public SortedMap<String, Integer> kinds(Unused.Reason... reasons) {
    SortedMap<String, Integer> counts = new TreeMap<>();
    Stream.of(reasons)
        .flatMap(reason -> with(reason).stream())
        .filter(one -> !one.detail().isEmpty())
        .forEach(one -> counts.merge(one.detail(), one.count(), Integer::sum));
    return counts;
  }
}
