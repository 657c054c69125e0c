package io.holdfast.cli;

import io.holdfast.knowledge.WatchKnowledge;
import io.holdfast.live.ClusterAccess;
import io.holdfast.live.WatchRequest;
import io.holdfast.rules.RuleSet;
import io.holdfast.timeline.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster to read, and which of its objects. */
final class ClusterOptions {
  private static final String NAMESPACE = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description =
          "The cluster's kubeconfig (default: KUBECONFIG, ~/.kube/config, or the pod's service"
              + " account).")
  @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context to use.")
  @Nullable String context;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      split = ",",
      description =
          "Read only this kind from the cluster, named as in kubectl (default: what the rules"
              + " need). Repeatable.")
  List<String> kinds = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      split = ",",
      description = "Read only this namespace from the cluster (default: all). Repeatable.")
  List<String> namespaces = new ArrayList<>();

  /** The default. It is accepted for those who are used to kubectl. */
  @Option(
      names = {"-A", "--all-namespaces"},
      hidden = true)
  boolean allNamespaces;

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "LABELS",
      description = "Read only the objects with these labels from the cluster, such as app=web.")
  String selector = "";

  boolean isAnyGiven() {
    return kubeconfig != null
        || context != null
        || !kinds.isEmpty()
        || !namespaces.isEmpty()
        || allNamespaces
        || !selector.isEmpty();
  }

  ClusterAccess access(Console console, Duration timeout) {
    return new ClusterAccess(
        kubeconfig,
        context,
        userEnvironment(console),
        ClusterAccess.POD_SERVICE_ACCOUNT,
        timeout,
        InstantSource.system(),
        System::nanoTime);
  }

  WatchRequest request(RuleSet rules, List<String> alsoKinds) {
    for (String namespace : namespaces) {
      if (!namespace.matches(NAMESPACE)) {
        throw new BadInputException(
            "--namespace: '" + namespace + "' is not the name of a namespace");
      }
    }
    if (kinds.stream().anyMatch(kind -> kind.isBlank() || kind.contains("/"))) {
      throw new BadInputException(
          "--kind takes a kind such as deployments.apps; to judge one object, add --subject NAME");
    }
    return new WatchRequest(
        rules,
        kinds.stream().map(String::strip).distinct().toList(),
        allNamespaces ? List.of() : namespaces.stream().distinct().toList(),
        selector,
        WatchKnowledge.patterns(alsoKinds));
  }

  /**
   * The environment for other programs. The launcher has set LC_ALL for Java, which is undone here.
   */
  static Map<String, String> userEnvironment(Console console) {
    Map<String, String> environment = new HashMap<>(console.environment());
    String locale = environment.remove("HOLDFAST_LOCALE");
    String withoutAll =
        Stream.of("LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("C");
    if (withoutAll.equals(locale)) {
      environment.remove("LC_ALL");
    } else if (locale != null) {
      environment.put("LC_ALL", locale);
    }
    return environment;
  }
}
