package io.holdfast.read.core;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Kind;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The paths in a must-gather, {@code oc adm inspect}, gather-extra, Insights and resource-watch. A
 * dump has thousands of files, and their paths show which few are worth opening.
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
    /** The log of an operator or a controller. */
    LOG,
    /** A part of a git repository. */
    GIT,
    /** Objects of kinds that an OpenShift dump is read for only if a rule names them. */
    OTHER_KINDS,
    /** A known location that holds nothing that is judged. */
    BULK,
    /** Secrets or config maps. */
    PRIVATE,
    /** Outside any layout: the content decides. */
    OTHER
  }

  private static final String OBJECT_FILES = "(/[^/]+)?\\.(yaml|json)";
  private static final String OPERATOR_POD = "openshift-[^/_]*operator";
  private static final String CLUSTER_SCOPED = "cluster-scoped-resources/";
  private static final String INSTALL_CHAIN =
      "catalogsources|subscriptions|installplans|operatorgroups";
  private static final String EVENTS = "/(core|events\\.k8s\\.io)/events" + OBJECT_FILES;

  private static final String MACHINE_CONFIG_POD = "machine-config-(controller|daemon)";

  private static final Location CONTROLLER_LOGS =
      at(
          Role.LOG,
          "namespaces/openshift-cluster-version/pods/[^/]++/[^/]++/cluster-version-operator/logs/current\\.log",
          "namespaces/openshift-machine-config-operator/pods/[^/]++/[^/]++/"
              + MACHINE_CONFIG_POD
              + "/logs/current\\.log",
          "pods/openshift-cluster-version_[^/_]++_cluster-version-operator\\.log",
          "pods/openshift-machine-config-operator_[^/_]++_" + MACHINE_CONFIG_POD + "\\.log");

  /** The first location that matches the end of a path gives its role. */
  private static final List<Location> LOCATIONS =
      List.of(
          at(
              Role.OBJECTS,
              CLUSTER_SCOPED
                  + "config\\.openshift\\.io/(clusteroperators|clusterversions|infrastructures)"
                  + OBJECT_FILES),
          at(
              Role.SUBJECTS,
              CLUSTER_SCOPED
                  + "(machineconfiguration\\.openshift\\.io/machineconfigpools|core/nodes)"
                  + OBJECT_FILES,
              CLUSTER_SCOPED
                  + "olm\\.operatorframework\\.io/cluster(extensions|extensionrevisions|objectsets)"
                  + OBJECT_FILES,
              "namespaces/[^/]+/operators\\.coreos\\.com/clusterserviceversions" + OBJECT_FILES),
          at(
              Role.CONTEXT,
              "namespaces/[^/]+/operators\\.coreos\\.com/(" + INSTALL_CHAIN + ")" + OBJECT_FILES,
              "namespaces/[^/]+/(core/pods|apps/deployments|pods/[^/]+|policy/poddisruptionbudgets)"
                  + OBJECT_FILES),
          // The events of a hosted control plane's operators are about another cluster.
          at(Role.BULK, "namespaces/clusters-[^/]+" + EVENTS),
          at(Role.CONTEXT, "namespaces/[^/]+" + EVENTS),
          at(
              Role.LOG,
              "namespaces/" + OPERATOR_POD + "/pods/[^/]*operator[^/]*/.+/logs/(rotated/)?[^/]+",
              "pods/" + OPERATOR_POD + "_[^/_]*operator[^/]*\\.log"),
          CONTROLLER_LOGS,
          // Early Insights archives have no extensions.
          at(Role.OBJECTS, "config/clusteroperator/[^/]+"),
          at(
              Role.MAYBE,
              "config/(version|infrastructure)",
              "config/(node|machineconfigpools|pdbs(/[^/]+)?)/[^/]+\\.json",
              "(config/(version|infrastructure|olm_operators)|events(/[^/]+)?|nodes|machineconfigpools|clusterserviceversions|pods|deployments)\\.json",
              "gather-extra/(artifacts/)?(" + INSTALL_CHAIN + ")\\.json"));

  /** A resource as {@code oc adm inspect} writes it: one List, or a folder of objects. */
  private static final String RESOURCE = "[a-z0-9.-]++/[a-z0-9]+s(\\.yaml|/[^/]++)$";

  private static final Location OTHER_KINDS =
      at(
          Role.OTHER_KINDS,
          "namespaces/[^/]++/(?!config\\.openshift\\.io/)" + RESOURCE,
          CLUSTER_SCOPED + "(?!config\\.openshift\\.io/)" + RESOURCE,
          "gather-extra/(artifacts/)?(?!config-resources|alerts)[a-z_-]+s\\.json");

  /** Only these files are always set aside unread. Any other is read, however deep it is. */
  private static final Location BULK =
      at(
          Role.BULK,
          "namespaces/[^/]++/pods/[^/]++/[^/]++/[^/]++/.+",
          "(audit_logs|host_service_logs|network_logs|static-pods|etcd_info|pod_network_connectivity_check|oc_cmds)/.+",
          "monitoring/(prometheus|alertmanager|metrics)/(?!rules\\.json|alerts|metrics\\.openmetrics).+",
          "nodes/[^/]++/(?!.*\\.(ya?ml|json|txt|md|[ct]sv)$)[^/]++",
          "config/(clusteroperator/[^/]++|pod)/.+",
          "pods/[^/_]++_[^/]+\\.log",
          "((prometheus|audit-logs|log-bundle)[^/]*\\.tar|event-filter\\.html|(must-)?gather\\.logs?|\\.openshift_install[^/]*\\.log)");

  /** A file or a folder with such a name is read even in a {@link #BULK} location. */
  private static final Pattern JUDGED_KIND =
      Pattern.compile("(?i)(^|/)cluster(operators|versions?|serviceversions)\\b[^/]*+(/[^/]++)?$");

  private static final Pattern PRIVATE =
      Pattern.compile(
          "(^|/)(?<!namespaces/|pods/)(secrets|configmaps)(/|\\.(ya?ml|json)(\\.gz)?$)");

  /** A Prow job keeps each step's files under {@code artifacts/TARGET/STEP/}. */
  private static final Pattern JOB_STEP_OUTPUT =
      Pattern.compile("(^|/)artifacts/([^/]++/[^/]++/.|.*\\.log$)");

  private static final Pattern DUMP_OR_JOB =
      Pattern.compile(
          "(^|/)(cluster-scoped-resources/|namespaces/[^/]++/[^/]++/|config/clusteroperator/|artifacts/|gather-extra/|(prowjob|podinfo)\\.json$|[^/]++/replication-controllers\\.(json|yaml)$)");
  private static final Pattern KINDLESS =
      Pattern.compile(
          "(?:^|/)config/(?:(clusteroperator|node|machineconfigpools|pdbs)/(?:(?<=pdbs/)[^/]++/)?[^/]+|(version|infrastructure)(?:\\.json)?)$");
  private static final Map<String, String> KINDS =
      Map.of(
          "clusteroperator",
          Kind.CLUSTER_OPERATOR.apiName(),
          "node",
          Kind.NODE.apiName(),
          "machineconfigpools",
          Kind.MACHINE_CONFIG_POOL.apiName(),
          "pdbs",
          "PodDisruptionBudget",
          "version",
          Kind.CLUSTER_VERSION.apiName(),
          "infrastructure",
          "Infrastructure");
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
    Role role = roleOfLocation(entry.folder() + entry.name());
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
    Role unread =
        role != Role.OTHER
            ? role
            : BULK.matches(inner)
                ? Role.BULK
                : OTHER_KINDS.matches(inner) ? Role.OTHER_KINDS : role;
    return unread == role || inner.contains("oc_cmds/") || !JUDGED_KIND.matcher(inner).find()
        ? unread
        : role;
  }

  private static Role roleOfLocation(String path) {
    for (Location location : LOCATIONS) {
      if (location.matches(path)) {
        return location.role();
      }
    }
    return Role.OTHER;
  }

  /** Whether a file is the log of the CVO, or of the machine-config controller or daemon. */
  public static boolean isControllerLog(Entry entry) {
    return CONTROLLER_LOGS.matches(entry.folder() + entry.name());
  }

  /** Secrets and config maps, which are never opened. */
  public static boolean isPrivate(Entry entry) {
    String path = entry.inner();
    return (path.contains("secrets") || path.contains("configmaps"))
        && PRIVATE.matcher(path).find();
  }

  /** Whether a step of a CI job wrote the file. It may quote the install, or another cluster. */
  public static boolean isOutputOfJobStep(Entry entry) {
    return JOB_STEP_OUTPUT.matcher(entry.inner()).find();
  }

  /** Returns the folder of the dump or job that the file's path shows it to be in, or null. */
  public static @Nullable String dumpOrJobFolder(Entry entry) {
    Matcher mark = DUMP_OR_JOB.matcher(entry.inner());
    if (!mark.find()) {
      return !entry.named() && entry.path().contains("gather-extra/") ? entry.folder() : null;
    }
    return entry.path().substring(0, entry.path().length() - entry.inner().length() + mark.end(1));
  }

  /** Whether events or log lines are those of a whole dump, and not ones that someone picked. */
  public static boolean isInDump(Entry entry) {
    return isInDump(entry, role(entry));
  }

  /** The same, where the entry's role is known. */
  public static boolean isInDump(Entry entry, Role role) {
    return role != Role.OTHER && (!entry.named() || entry.path().contains("gather-extra/"));
  }

  /** Returns the kind that the path of an Insights file implies, as the file may omit it. */
  public static String impliedKind(Entry entry) {
    Matcher found = KINDLESS.matcher(entry.path());
    return found.find() ? KINDS.getOrDefault(found.group(found.group(1) != null ? 1 : 2), "") : "";
  }

  /** The folder of the dump that holds a path, or else the path itself. */
  public static String root(String path) {
    Matcher found = ROOT.matcher(path);
    return found.find() ? found.group(found.group(1) != null ? 1 : 2) : path;
  }

  private static Location at(Role role, String... endings) {
    return new Location(role, Stream.of(endings).map(Ending::of).toList());
  }

  private record Location(Role role, List<Ending> endings) {
    boolean matches(String path) {
      for (Ending ending : endings) {
        if (ending.ends(path)) {
          return true;
        }
      }
      return false;
    }
  }

  /** A pattern for the last parts of a path. Its literal {@code start} is quicker to test. */
  private record Ending(String start, Pattern pattern) {
    private static final Pattern NOT_LITERAL = Pattern.compile("[^A-Za-z/-]");

    static Ending of(String regex) {
      return new Ending(NOT_LITERAL.split(regex, 2)[0], Pattern.compile(regex));
    }

    boolean ends(String path) {
      for (int at = path.indexOf(start);
          at >= 0 && at < path.length();
          at = path.indexOf(start, at + 1)) {
        if ((at == 0 || path.charAt(at - 1) == '/')
            && pattern.matcher(path).region(at, path.length()).matches()) {
          return true;
        }
      }
      return false;
    }
  }
}
