package io.holdfast.read.core;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Kind;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where dumps keep what: must-gather, {@code oc adm inspect}, gather-extra, Insights and
 * resource-watch. A dump has thousands of files, and its paths tell which few are worth opening.
 */
public final class DumpLayout {
  /** What a path is for. */
  public enum Role {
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
    /** A known place that holds nothing that is judged. */
    BULK,
    /** Secrets or config maps. */
    PRIVATE,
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
              Role.BULK),
          place("namespaces/[^/]+/(core|events\\.k8s\\.io)/events" + OBJECT_FILES, Role.CONTEXT),
          place(
              "namespaces/" + OPERATOR_POD + "/pods/[^/]*operator[^/]*/.+/logs/(rotated/)?[^/]+",
              Role.LOG),
          place("pods/" + OPERATOR_POD + "_[^/_]*operator[^/]*\\.log", Role.LOG),
          // Early Insights archives have no extensions.
          place("config/clusteroperator/[^/]+", Role.OBJECTS),
          place("config/(version|infrastructure)", Role.MAYBE),
          place("config/(node|machineconfigpools)/[^/]+\\.json", Role.MAYBE),
          place(
              "(config/(version|infrastructure|olm_operators)|events(/[^/]+)?|nodes|machineconfigpools|clusterserviceversions|pods|deployments)\\.json",
              Role.MAYBE));

  /** A resource as {@code oc adm inspect} writes it: one List, or a folder of objects. */
  private static final String RESOURCE = "[a-z0-9.-]++/[a-z0-9]+s(\\.yaml|/[^/]++)$";

  /**
   * The only places whose files are set aside unread. Any other file is read, however deep in a
   * dump it lies.
   */
  private static final List<Ending> BULK =
      List.of(
          place("namespaces/[^/]++/(?!config\\.openshift\\.io/)" + RESOURCE, Role.BULK),
          place("namespaces/[^/]++/pods/[^/]++/[^/]++/[^/]++/.+", Role.BULK),
          place("cluster-scoped-resources/(?!config\\.openshift\\.io/)" + RESOURCE, Role.BULK),
          place(
              "(audit_logs|host_service_logs|network_logs|static-pods|etcd_info|pod_network_connectivity_check|oc_cmds)/.+",
              Role.BULK),
          place(
              "monitoring/(prometheus|alertmanager|metrics)/(?!rules\\.json|alerts).+", Role.BULK),
          place("nodes/[^/]++/(?!.*\\.(ya?ml|json|txt|md|[ct]sv)$)[^/]++", Role.BULK),
          place("config/(clusteroperator/[^/]++|pod)/.+", Role.BULK),
          place("pods/[^/_]++_[^/]+\\.log", Role.BULK),
          place("gather-extra/(artifacts/)?(?!config-resources|alerts)[a-z_-]+s\\.json", Role.BULK),
          place(
              "((prometheus|audit-logs|log-bundle)[^/]*\\.tar|event-filter\\.html|(must-)?gather\\.logs?|\\.openshift_install[^/]*\\.log)",
              Role.BULK));

  /** A file or a folder with such a name is read even in a place of the bulk. */
  private static final Pattern OF_JUDGED_KIND =
      Pattern.compile("(?i)(^|/)cluster(operators|versions?|serviceversions)\\b[^/]*+(/[^/]++)?$");

  private static final Pattern PRIVATE =
      Pattern.compile(
          "(^|/)(?<!namespaces/|pods/)(secrets|configmaps)(/|\\.(ya?ml|json)(\\.gz)?$)");

  /** A Prow job keeps each step's files under {@code artifacts/TARGET/STEP/}. */
  private static final Pattern OF_JOB_STEP =
      Pattern.compile("(^|/)artifacts/([^/]++/[^/]++/.|.*\\.log$)");

  private static final Pattern MARK =
      Pattern.compile(
          "(^|/)(cluster-scoped-resources/|namespaces/[^/]++/[^/]++/|config/clusteroperator/|artifacts/|gather-extra/|(prowjob|podinfo)\\.json$)");
  private static final Pattern KINDLESS =
      Pattern.compile(
          "(?:^|/)config/(?:(clusteroperator|node|machineconfigpools)/[^/]+|(version|infrastructure)(?:\\.json)?)$");
  private static final Map<String, String> KINDS =
      Map.of(
          "clusteroperator", Kind.CLUSTER_OPERATOR.apiName(),
          "node", Kind.NODE.apiName(),
          "machineconfigpools", Kind.MACHINE_CONFIG_POOL.apiName(),
          "version", Kind.CLUSTER_VERSION.apiName(),
          "infrastructure", "Infrastructure");
  private static final Pattern ROOT =
      Pattern.compile(
          "^(.*/|)(?:cluster-scoped-resources/|namespaces/|config/|events/|timestamp$|\\.git$)|^(.*gather-extra/)");

  /** A file of a git repository. The groups are the repository's path and the file's. */
  public static final Pattern GIT_FILE =
      Pattern.compile(
          "(?:(.*)/)?(HEAD|packed-refs|refs/heads/.+|objects/[0-9a-f]{2}/[0-9a-f]{38}|objects/pack/[^/]+\\.pack)");

  private DumpLayout() {}

  private static boolean isGitFile(Entry entry) {
    String path = entry.path();
    return (path.endsWith("HEAD") || path.contains("refs") || path.contains("objects/"))
        && !path.contains("logs/HEAD")
        && !path.contains("logs/refs/")
        && GIT_FILE.matcher(path).matches();
  }

  public static Role role(Entry entry) {
    if (!entry.named() && isGitFile(entry)) {
      return Role.GIT;
    }
    Role role = roleAmong(PLACES, entry.folder() + entry.name());
    if (entry.named()) {
      return role == Role.BULK ? Role.OTHER : role;
    }
    // macOS packs a file of attributes beside each real one.
    if (entry.name().startsWith("._") || ("/" + entry.inner()).contains("/.git/")) {
      return Role.BULK;
    }
    if (role != Role.OTHER && role != Role.MAYBE) {
      return role;
    }
    if (isPrivate(entry)) {
      return Role.PRIVATE;
    }
    String inner = entry.inner().substring(0, entry.inner().lastIndexOf('/') + 1) + entry.name();
    boolean bulk =
        role == Role.OTHER
            && roleAmong(BULK, inner) == Role.BULK
            && (inner.contains("oc_cmds/") || !OF_JUDGED_KIND.matcher(inner).find());
    return bulk ? Role.BULK : role;
  }

  private static Role roleAmong(List<Ending> places, String path) {
    for (Ending place : places) {
      if (place.ends(path)) {
        return place.role();
      }
    }
    return Role.OTHER;
  }

  /** Secrets and config maps, which are never opened. */
  public static boolean isPrivate(Entry entry) {
    String path = entry.inner();
    return (path.contains("secrets") || path.contains("configmaps"))
        && PRIVATE.matcher(path).find();
  }

  /** Whether a step of a CI job wrote the file. It may quote the install, or another cluster. */
  public static boolean isOutputOfJobStep(Entry entry) {
    return OF_JOB_STEP.matcher(entry.inner()).find();
  }

  /** The folder of the dump or the job that this file shows to be one; null if it shows none. */
  public static @Nullable String gatheredUnder(Entry entry) {
    Matcher mark = MARK.matcher(entry.inner());
    if (!mark.find()) {
      return !entry.named() && entry.path().contains("gather-extra/") ? entry.folder() : null;
    }
    return entry.path().substring(0, entry.path().length() - entry.inner().length() + mark.end(1));
  }

  /** Whether events or log lines are those of a whole dump, and not ones that someone picked. */
  public static boolean isInDump(Entry entry) {
    return role(entry) != Role.OTHER && (!entry.named() || entry.path().contains("gather-extra/"));
  }

  /** The kind of the object in a file of Insights, which may leave it out. */
  public static String impliedKind(Entry entry) {
    Matcher found = KINDLESS.matcher(entry.path());
    return found.find() ? KINDS.getOrDefault(found.group(found.group(1) != null ? 1 : 2), "") : "";
  }

  /** The folder of the dump that holds a path, or else the path itself. */
  public static String root(String path) {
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
