package io.holdfast.read;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Kind;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where dumps keep what: must-gather, {@code oc adm inspect}, gather-extra, Insights and
 * resource-watch. A dump has thousands of files, and its paths tell which few are worth opening.
 */
final class Layout {
  /** What a path is for. */
  enum Role {
    /** Operators, ClusterVersion or Infrastructure. */
    OBJECTS,
    /** Other subjects, of which a cluster may have none. */
    SUBJECTS,
    /** Events, pods or Deployments, whose files are often empty. */
    CONTEXT,
    /** Objects or events, under a name that other things have too. */
    MAYBE,
    /** The log of an operator. */
    LOG,
    /** A part of a git repository. */
    GIT,
    /** Nothing that is read. */
    SKIP,
    /** Outside any layout: the content decides. */
    OTHER
  }

  private static final String OBJECT_FILES = "(/[^/]+)?\\.(yaml|json)";
  private static final String OPERATOR_POD = "openshift-[^/_]*operator";

  /** The first that ends a path gives its role. */
  private static final List<Ending> PLACES =
      List.of(
          place(
              "cluster-scoped-resources/config\\.openshift\\.io/(clusteroperators|clusterversions|infrastructures)"
                  + OBJECT_FILES,
              Role.OBJECTS),
          place(
              "cluster-scoped-resources/(machineconfiguration\\.openshift\\.io/machineconfigpools|core/nodes)"
                  + OBJECT_FILES,
              Role.SUBJECTS),
          place(
              "cluster-scoped-resources/olm\\.operatorframework\\.io/cluster(extensions|extensionrevisions|objectsets)"
                  + OBJECT_FILES,
              Role.SUBJECTS),
          place(
              "namespaces/[^/]+/operators\\.coreos\\.com/clusterserviceversions" + OBJECT_FILES,
              Role.SUBJECTS),
          place(
              "namespaces/[^/]+/(core/pods|apps/deployments|pods/[^/]+)" + OBJECT_FILES,
              Role.CONTEXT),
          // The operators of a hosted control plane tell of another cluster.
          place(
              "namespaces/clusters-[^/]+/(core|events\\.k8s\\.io)/events" + OBJECT_FILES,
              Role.SKIP),
          place("namespaces/[^/]+/(core|events\\.k8s\\.io)/events" + OBJECT_FILES, Role.CONTEXT),
          place(
              "namespaces/" + OPERATOR_POD + "/pods/[^/]*operator[^/]*/.+/logs/(rotated/)?[^/]+",
              Role.LOG),
          place("pods/" + OPERATOR_POD + "_[^/_]*operator[^/]*\\.log", Role.LOG),
          place("config/clusteroperator/[^/]+\\.json", Role.OBJECTS),
          place("config/(node|machineconfigpools)/[^/]+\\.json", Role.MAYBE),
          place(
              "(config/(version|infrastructure|olm_operators)|events(/[^/]+)?|nodes|machineconfigpools|clusterserviceversions|pods|deployments)\\.json",
              Role.MAYBE));

  private static final Pattern BULK =
      Pattern.compile(
          "(^|/)(cluster-scoped-resources|audit_logs|host_service_logs|network_logs|static-pods|etcd_info|config/(clusteroperator|pod))/"
              + "|(^|/)(pods/[^/_]++_[^/]++|(prometheus|audit-logs)[^/]*\\.tar[^/]*+)$");
  private static final Pattern NAMESPACED = Pattern.compile("(^|/)namespaces/[^/]++/[^/]++/");
  private static final Pattern PRIVATE = Pattern.compile("(^|/)(secrets|configmaps)(/|[^/]*+$)");
  private static final Pattern KINDLESS =
      Pattern.compile(
          "(?:^|/)config/(?:(clusteroperator|node|machineconfigpools)/[^/]+|(version|infrastructure))\\.json$");
  private static final Map<String, String> KINDS =
      Map.of(
          "clusteroperator", Kind.CLUSTER_OPERATOR.apiName(),
          "node", Kind.NODE.apiName(),
          "machineconfigpools", Kind.MACHINE_CONFIG_POOL.apiName(),
          "version", Kind.CLUSTER_VERSION.apiName(),
          "infrastructure", Resources.INFRASTRUCTURE);
  private static final Pattern ROOT =
      Pattern.compile(
          "^(.*/|)(?:cluster-scoped-resources/|namespaces/|config/|events/|timestamp$|\\.git$)|^(.*gather-extra/)");

  private Layout() {}

  static Role role(Entry entry) {
    if (isPrivate(entry)) {
      return Role.SKIP;
    }
    if (!entry.named() && entry.path().contains(".git/") && GitStore.isPart(entry)) {
      return Role.GIT;
    }
    String path = entry.folder() + entry.name();
    Role role = null;
    for (int i = 0; role == null && i < PLACES.size(); i++) {
      role = PLACES.get(i).ends(path) ? PLACES.get(i).role() : null;
    }
    if (entry.named()) {
      return role == null || role == Role.SKIP ? Role.OTHER : role;
    }
    boolean bulk =
        role == null
            && (NAMESPACED.matcher(entry.inner()).find()
                || BULK.matcher(entry.inner()).find()
                || ("/" + entry.inner()).contains("/.git/"));
    // macOS packs a file of attributes beside each real one.
    return entry.name().startsWith("._")
        ? Role.SKIP
        : role != null ? role : bulk ? Role.SKIP : Role.OTHER;
  }

  /** Secrets and config maps, which are never opened. */
  static boolean isPrivate(Entry entry) {
    String path = "/" + entry.inner();
    return (path.contains("/secrets") || path.contains("/configmaps"))
        && PRIVATE.matcher(path).find();
  }

  /** Whether events or log lines are those of a whole dump, and not ones that someone picked. */
  static boolean isInDump(Entry entry) {
    return role(entry) != Role.OTHER && (!entry.named() || entry.path().contains("gather-extra/"));
  }

  /** The kind of the object in a file of Insights, which may leave it out. */
  static String impliedKind(Entry entry) {
    Matcher found = KINDLESS.matcher(entry.path());
    return found.find() ? KINDS.getOrDefault(found.group(found.group(1) != null ? 1 : 2), "") : "";
  }

  /** The folder of the dump that holds a path, or else the path itself. */
  static String root(String path) {
    Matcher found = ROOT.matcher(path);
    return found.find() ? found.group(found.group(1) != null ? 1 : 2) : path;
  }

  private static Ending place(String ending, Role role) {
    int plain = 0;
    while (Character.isLetter(ending.charAt(plain)) || "-/".indexOf(ending.charAt(plain)) >= 0) {
      plain++;
    }
    return new Ending(ending.substring(0, plain), Pattern.compile(ending), role);
  }

  /** The last parts of a path. Each match of the pattern begins with {@code start}. */
  private record Ending(String start, Pattern pattern, Role role) {
    boolean ends(String path) {
      int at = 0;
      do {
        if (path.startsWith(start, at)
            && pattern.matcher(path).region(at, path.length()).matches()) {
          return true;
        }
        at = path.indexOf('/', at) + 1;
      } while (at > 0);
      return false;
    }
  }
}
