package io.holdfast.evidence;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What became of the inputs. The gate, the reports and the JSON all draw on this.
 *
 * @param inputs the files that were used, or that should have held evidence
 * @param used those of them that gave evidence
 * @param unused all that was set aside or not understood, whole files and parts of files alike
 */
public record Accounting(List<Input> inputs, List<Input> used, List<Unused> unused) {
  public static final Accounting NONE = new Accounting(List.of(), List.of(), List.of());

  /** Of the files, and of what was found wrong when they were compared. */
  public static Accounting of(ClusterEvidence dossier, List<Unused> more) {
    return new Accounting(
        dossier.evidence().stream()
            .map(FileEvidence::input)
            .filter(input -> input.status() != Input.Status.SET_ASIDE)
            .distinct()
            .toList(),
        dossier.evidence().stream()
            .filter(file -> !file.observations().isEmpty())
            .map(FileEvidence::input)
            .distinct()
            .toList(),
        Stream.concat(
                dossier.evidence().stream().flatMap(file -> file.unused().stream()), more.stream())
            .distinct()
            .toList());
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
