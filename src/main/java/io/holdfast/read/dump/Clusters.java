package io.holdfast.read.dump;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.timeline.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the clusters in the evidence, and keeps one. A HyperShift dump has two. */
public final class Clusters {
  private static final String MANAGEMENT = "management";
  private static final String HOSTED = "hosted";
  private static final Pattern GUEST =
      Pattern.compile("(?<![^/])hostedcluster(?:-([^/]+?))?(?:\\.(?:tar|tgz|zip)[^/]*+)?/");

  /** {@code guest} is a hosted cluster's name, and is null for any other. The id may be empty. */
  private record Cluster(String id, @Nullable String guest, String root) {
    String name() {
      return guest == null ? MANAGEMENT : guest;
    }

    boolean isCalled(String choice) {
      return choice.equals(name())
          || (guest != null && choice.equals(HOSTED))
          || (!choice.isEmpty() && id.startsWith(choice));
    }

    boolean hasControlPlaneAt(String path) {
      return guest != null
          && Pattern.compile("namespaces/(?!openshift-)[^/]*-" + Pattern.quote(guest) + "/")
              .matcher(path)
              .find();
    }

    boolean isSameAs(Cluster other) {
      return (id.isEmpty() || other.id.isEmpty())
          ? Objects.equals(guest, other.guest)
          : id.equals(other.id);
    }
  }

  private Clusters() {}

  /** Throws {@link BadInputException} if a choice is needed, or does not name one cluster. */
  public static ClusterEvidence choose(ClusterEvidence evidence, @Nullable String choice) {
    Map<String, String> ids = new HashMap<>();
    for (Identity identity : evidence.all(Identity.class).toList()) {
      if (identity.of().equals(Identity.CLUSTER)) {
        ids.putIfAbsent(DumpLayout.root(identity.source().path()), identity.id());
      }
    }
    List<Cluster> clusters = new ArrayList<>();
    evidence
        .all(Snapshot.class)
        .filter(snapshot -> snapshot.subject().isMonitored())
        .map(snapshot -> of(snapshot.source().path(), ids))
        .distinct()
        .sorted(
            Comparator.comparing((Cluster cluster) -> cluster.id().isEmpty())
                .thenComparing(cluster -> cluster.guest() == null))
        .forEachOrdered(
            cluster -> {
              if (clusters.stream().noneMatch(cluster::isSameAs)) {
                clusters.add(cluster);
              }
            });
    boolean hosted = clusters.stream().anyMatch(cluster -> cluster.guest() != null);
    if (choice == null && !hosted) {
      return evidence;
    }
    List<Cluster> chosen =
        clusters.stream().filter(cluster -> choice == null || cluster.isCalled(choice)).toList();
    if (chosen.size() != 1) {
      String problem =
          choice == null
              ? "the inputs hold " + clusters.size() + " clusters. Choose one:"
              : "--cluster '%s' names %s cluster of the inputs"
                  .formatted(choice, chosen.isEmpty() ? "no" : "more than one");
      List<String> lines = new ArrayList<>(List.of(problem));
      clusters.forEach(cluster -> lines.add(describe(cluster, hosted)));
      throw new BadInputException(lines);
    }
    return new ClusterEvidence(
        evidence.given(),
        evidence.evidence().stream()
            .filter(file -> belongs(file.input().path(), chosen.get(0), clusters, ids))
            .toList());
  }

  private static Cluster of(String path, Map<String, String> ids) {
    String root = DumpLayout.root(path);
    String guest =
        GUEST
            .matcher(path)
            .results()
            .map(found -> Objects.toString(found.group(1), HOSTED))
            .reduce((outer, inner) -> inner)
            .orElse(null);
    return new Cluster(ids.getOrDefault(root, ""), guest, root);
  }

  private static boolean belongs(
      String path, Cluster chosen, List<Cluster> all, Map<String, String> ids) {
    Cluster own = of(path, ids);
    boolean outsideDumps = own.root().equals(path) && own.id().isEmpty() && own.guest() == null;
    // The management cluster runs each guest's control plane, whose files are about the guest.
    boolean inHostedControlPlane =
        own.guest() == null && all.stream().anyMatch(cluster -> cluster.hasControlPlaneAt(path));
    return outsideDumps || (own.isSameAs(chosen) && !inHostedControlPlane);
  }

  private static String describe(Cluster cluster, boolean hosted) {
    String role = !hosted ? "" : cluster.guest() == null ? "management " : "hosted ";
    String option = hosted || cluster.id().isEmpty() ? cluster.name() : cluster.id();
    String id = cluster.id().isEmpty() ? "" : " " + cluster.id();
    String root = cluster.root().isEmpty() ? "." : cluster.root();
    return "  --cluster %s: the %scluster%s in %s".formatted(option, role, id, root);
  }
}
