package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Versions;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Orders the files that show one subject when one of them is a table, which has no revision and
 * seldom a date. Their dates decide, then their names, then the versions that they show.
 */
public final class SnapshotOrder {
  private final EvidenceKnowledge.FileOrder fileOrder;
  private final Map<String, String> versionByFile = new HashMap<>();
  private final Set<Snapshot> datedRows = new HashSet<>();

  public SnapshotOrder(ClusterEvidence evidence, EvidenceKnowledge.FileOrder fileOrder) {
    this.fileOrder = fileOrder;
    for (FileEvidence file : evidence.evidence()) {
      for (Snapshot snapshot : file.all(Snapshot.class).toList()) {
        if (snapshot.partial()
            && file.clock() == TimePrecision.DATED
            && snapshot.newest() != null) {
          datedRows.add(snapshot);
        }
        String version = value(snapshot, Names.VERSION);
        if (version != null
            && snapshot.subject().isOperator()
            && Versions.release(version) != null) {
          versionByFile.merge(
              path(snapshot), version, BinaryOperator.maxBy(SnapshotOrder::compareVersions));
        }
      }
    }
  }

  /** Compares snapshots of one subject. Returns 0 if the order of the files is unknown. */
  public Comparator<Snapshot> among(List<Snapshot> all) {
    boolean dated = datedRows.containsAll(all);
    boolean versioned = all.stream().allMatch(one -> versionByFile.containsKey(path(one)));
    boolean numbered =
        all.stream().map(one -> path(one).replaceAll("\\d++", "0")).distinct().count() == 1;
    boolean oneFile = all.stream().map(SnapshotOrder::path).distinct().count() == 1;
    return Comparator.comparing(
            (Snapshot one) -> dated && !oneFile ? requireNonNull(one.newest()) : Instant.EPOCH)
        .thenComparingInt(this::rankByName)
        .thenComparing(one -> numbered ? withPaddedNumbers(path(one)) : "")
        .thenComparing(
            one -> versioned ? requireNonNull(versionByFile.get(path(one))) : "0",
            SnapshotOrder::compareVersions);
  }

  /** Reports the tables that disagree with the last snapshot and may be just as recent. */
  public Stream<Unused> contradictions(List<Snapshot> oldestFirst) {
    Snapshot last = oldestFirst.get(oldestFirst.size() - 1);
    Comparator<Snapshot> order = among(oldestFirst);
    String message =
        "%s shows %s in another state, and nothing says which is later. Put them in one file, in"
            + " the order of time";
    return oldestFirst.stream()
        .filter(one -> (one.partial() || last.partial()) && !path(one).equals(path(last)))
        .filter(one -> order.compare(one, last) == 0 && differInHealth(one, last))
        .map(
            one ->
                Unused.contradiction(message.formatted(path(last), one.subject()), one.source()));
  }

  private static boolean differInHealth(Snapshot one, Snapshot other) {
    return Stream.of(Names.AVAILABLE, Names.DEGRADED, Names.FAILING, Names.PHASE)
        .filter(signal -> value(one, signal) != null && value(other, signal) != null)
        .anyMatch(signal -> !Objects.equals(value(one, signal), value(other, signal)));
  }

  private static @Nullable String value(Snapshot snapshot, String signal) {
    return snapshot.valueOf(signal).map(reading -> reading.state().value()).orElse(null);
  }

  private int rankByName(Snapshot snapshot) {
    List<String> parts = List.of(path(snapshot).toLowerCase(Locale.ROOT).split("[^a-z]++", -1));
    // The word nearest to the end of the path decides.
    for (int i = parts.size() - 1; i >= 0; i--) {
      if (fileOrder.earlier().contains(parts.get(i)) || fileOrder.later().contains(parts.get(i))) {
        return fileOrder.earlier().contains(parts.get(i)) ? -1 : 1;
      }
    }
    return 0;
  }

  private static String withPaddedNumbers(String path) {
    return Pattern.compile("\\d++")
        .matcher(path)
        .replaceAll(number -> StringUtils.leftPad(number.group(), 20, '0'));
  }

  private static int compareVersions(String one, String other) {
    return Versions.compare(one, other).orElse(0);
  }

  private static String path(Snapshot snapshot) {
    return snapshot.source().path();
  }
}
