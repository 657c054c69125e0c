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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clusters in a dossier, and keeps one. A HyperShift dump has two. */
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

    boolean isCalled(String word) {
      return word.equals(name())
          || (guest != null && word.equals(HOSTED))
          || (!word.isEmpty() && id.startsWith(word));
    }

    boolean isSameAs(Cluster other) {
      return (id.isEmpty() || other.id.isEmpty())
          ? Objects.equals(guest, other.guest)
          : id.equals(other.id);
    }
  }

  private Clusters() {}

  /** {@code choice} is the user's, if any. Throws {@link BadInputException} if one is needed. */
  public static ClusterEvidence choose(ClusterEvidence dossier, @Nullable String choice) {
    Map<String, String> ids = new HashMap<>();
    dossier
        .all(Identity.class)
        .filter(identity -> identity.of().equals(Identity.CLUSTER))
        .forEach(
            identity -> ids.putIfAbsent(DumpLayout.root(identity.source().path()), identity.id()));
    List<Cluster> clusters = new ArrayList<>();
    dossier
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
      return dossier;
    }
    List<Cluster> chosen =
        clusters.stream().filter(cluster -> choice == null || cluster.isCalled(choice)).toList();
    if (chosen.size() != 1) {
      String problem =
          choice == null
              ? "the inputs hold " + clusters.size() + " clusters. Choose one:"
              : "--cluster '"
                  + choice
                  + "' names "
                  + (chosen.isEmpty() ? "no" : "more than one")
                  + " cluster of the inputs";
      throw new BadInputException(
          Stream.concat(
                  Stream.of(problem), clusters.stream().map(cluster -> describe(cluster, hosted)))
              .toList());
    }
    return new ClusterEvidence(
        dossier.given(),
        dossier.evidence().stream()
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
    boolean loose = own.root().equals(path) && own.id().isEmpty() && own.guest() == null;
    // The management cluster runs each guest's control plane, whose operators tell of the guest.
    boolean ofControlPlane =
        own.guest() == null
            && all.stream()
                .anyMatch(
                    cluster ->
                        cluster.guest() != null
                            && Pattern.compile(
                                    "namespaces/(?!openshift-)[^/]*-"
                                        + Pattern.quote(cluster.guest())
                                        + "/")
                                .matcher(path)
                                .find());
    return loose || (own.isSameAs(chosen) && !ofControlPlane);
  }

  private static String describe(Cluster cluster, boolean hosted) {
    String role =
        !hosted
            ? "the cluster"
            : cluster.guest() == null ? "the management cluster" : "the hosted cluster";
    return "  --cluster "
        + (hosted || cluster.id().isEmpty() ? cluster.name() : cluster.id())
        + ": "
        + role
        + (cluster.id().isEmpty() ? "" : " " + cluster.id())
        + " in "
        + (cluster.root().isEmpty() ? "." : cluster.root());
  }
}
