package io.holdfast.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the few of a CI run's thousands of files that are worth downloading. */
final class RunFiles {
  private static final String STAMP = "_[^/]*";

  /**
   * Each of these holds a phase's changes. The best come first, and the rest only stand in for
   * them.
   */
  private static final List<Pattern> COPIES =
      Stream.of("e2e-events" + STAMP + "\\.json", "events_used_for_junits" + STAMP + "\\.json")
          .map(RunFiles::named)
          .toList();

  private static final Pattern MONITOR_TEXT = named("openshift-tests-monitor" + STAMP + "\\.txt");
  private static final Pattern STEP_LOG = named("(?!gather|ipi-|upi-)[^/]+/build-log\\.txt");
  private static final Pattern TEST_LOG =
      named("(?!gather|ipi-|upi-)[^/]*(test|upgrade|conformance)[^/]*/build-log\\.txt");
  private static final Pattern JOB_LOG = Pattern.compile("build-log\\.txt(\\.gz)?");
  private static final List<Pattern> CHARTS =
      Stream.of("everything", "operators")
          .map(chart -> named("e2e-timelines_" + chart + STAMP + "\\.json"))
          .toList();
  private static final Pattern CLUSTER_DATA = named("cluster-data" + STAMP + "\\.json");
  private static final Pattern VERDICTS = named("e2e-monitor-tests" + STAMP + "\\.xml");
  private static final Pattern STATE =
      gathered(
          "clusteroperators|clusterversions?|clusterserviceversions|infrastructures|machineconfigpools|nodes");

  /** gather-extra has the Infrastructure among other settings, and in the folder of an inspect. */
  private static final Pattern INFRASTRUCTURE =
      named(
          "[^/]*gather-extra/(artifacts/)?(config-resources\\.json"
              + "|inspect/cluster-scoped-resources/config\\.openshift\\.io/infrastructures(/cluster)?\\.yaml)");

  /** These are large, and a complete interval file has what they tell. */
  private static final Pattern CONTEXT = gathered("events|pods|deployments");

  /** HyperShift's jobs have other names for it. */
  private static final Pattern MUST_GATHER =
      named(
          "((must-gather|hypershift-dump|hostedcluster)[^/]*"
              + "|dump-management-cluster/(artifacts/)?artifacts)\\.(tar|tgz)");

  private final Collection<String> names;
  private final Predicate<String> read;
  private final Set<String> tried = new HashSet<>();

  /** {@code read} takes a file in, and says whether it held all of some monitored window. */
  RunFiles(Collection<String> names, Predicate<String> read) {
    this.names = names;
    this.read = read;
  }

  void readEvidence() {
    Map<String, List<String>> bySuite =
        names.stream()
            .collect(
                Collectors.groupingBy(
                    name -> name.substring(0, name.lastIndexOf('/') + 1),
                    TreeMap::new,
                    Collectors.toList()));
    List<Boolean> covered = new ArrayList<>();
    for (List<String> folder : bySuite.values()) {
      // Each phase writes one file of each kind, so the most of any kind is the number of phases.
      int phases =
          Stream.of(COPIES, CHARTS, List.of(MONITOR_TEXT, CLUSTER_DATA, VERDICTS))
              .flatMap(List::stream)
              .mapToInt(kind -> matching(folder, kind).size())
              .max()
              .orElse(0);
      int whole = 0;
      for (int i = 0; i < COPIES.size() && whole < phases; i++) {
        whole += read(matching(folder, COPIES.get(i)));
      }
      if (phases > 0) {
        covered.add(whole >= phases);
      }
    }
    if (covered.isEmpty() || covered.contains(false)) {
      read(matching(names, MONITOR_TEXT));
      for (Pattern kind : List.of(TEST_LOG, JOB_LOG, CHARTS.get(0), CHARTS.get(1), STEP_LOG)) {
        if (read(matching(names, kind)) > 0) {
          break;
        }
      }
      read(matching(names, CONTEXT));
    }
    Stream.of(CLUSTER_DATA, VERDICTS, STATE, INFRASTRUCTURE)
        .forEach(kind -> read(matching(names, kind)));
  }

  /** Returns whether there is one. */
  boolean readMustGather() {
    read(matching(names, MUST_GATHER));
    return !matching(names, MUST_GATHER).isEmpty();
  }

  private int read(List<String> files) {
    int whole = 0;
    for (String file : files) {
      whole += tried.add(file) && read.test(file) ? 1 : 0;
    }
    return whole;
  }

  private static List<String> matching(Collection<String> files, Pattern kind) {
    return files.stream().filter(kind.asMatchPredicate()).toList();
  }

  private static Pattern named(String ending) {
    return Pattern.compile("(.*/)?" + ending + "(\\.gz)?");
  }

  private static Pattern gathered(String kinds) {
    return named("[^/]*gather-extra/(artifacts/)?(" + kinds + ")\\.json");
  }
}
