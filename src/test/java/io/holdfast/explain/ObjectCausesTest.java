package io.holdfast.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code explain} follows OLM's chain, and a workload, to the first broken link. */
class ObjectCausesTest extends InScratch {
  private static final String OLM = "operators.coreos.com/v1alpha1";
  private static final String CRASHING =
      "phase: Running, containerStatuses: [{name: c, state: {waiting: {reason:"
          + " CrashLoopBackOff}}}]";

  private static String object(String api, String kind, String name, String spec, String status) {
    return "apiVersion: %s\nkind: %s\nmetadata: {name: %s, namespace: n, creationTimestamp: '2026-03-01T09:00:00Z'}\nspec: {%s}\nstatus: {%s}\n"
        .formatted(api, kind, name, spec, status);
  }

  private static String condition(String type, String status, String message) {
    return "conditions: [{type: %s, status: '%s', reason: Error, message: '%s', lastTransitionTime: '2026-03-01T10:00:00Z'}]"
        .formatted(type, status, message);
  }

  private static String subscription(String name, String status) {
    return object(OLM, "Subscription", name, "name: " + name + ", source: index", status);
  }

  /** Each cause as the id of its diagnosis, and the subjects of its chain. */
  private List<String> causes(String... objects) {
    return Run.explain(
            write("objects.yaml", Manifests.list(objects)), "--captured-at", "2026-03-01T11:00:00Z")
        .all("causes")
        .stream()
        .map(
            cause ->
                cause.at("/diagnosis/id").asText()
                    + " "
                    + cause.get("objects").findValuesAsText("subject"))
        .toList();
  }

  @Test
  void anUnresolvedSubscriptionLeadsToItsCatalog() {
    assertEquals(
        List.of("catalog-unhealthy [subscription/n/a, catalogsource/n/index]"),
        causes(
            subscription(
                "a",
                condition(
                    "ResolutionFailed", "True", "error using catalogsource n/index: refused")),
            object(
                OLM,
                "CatalogSource",
                "index",
                "",
                "connectionState: {lastObservedState: TRANSIENT_FAILURE}")));
  }

  @Test
  void oneErrorOfANamespaceIsToldOnce() {
    String failed =
        condition(
            "ResolutionFailed",
            "True",
            "constraints not satisfiable: no operators found in package b in the catalog");
    assertEquals(
        List.of("package-not-found [subscription/n/b, subscription/n/a]"),
        causes(subscription("a", failed), subscription("b", failed)));
  }

  @Test
  void aFailedCsvLeadsToItsPod() {
    assertEquals(
        List.of(
            "container-crashes [subscription/n/a, clusterserviceversion/n/a.v1,"
                + " deployment/n/a-manager, pod/n/a-manager-5d8f7c9b4-x2k7p]"),
        causes(
            subscription("a", "state: AtLatestKnown, installedCSV: a.v1"),
            object(
                OLM,
                "ClusterServiceVersion",
                "a.v1",
                "install: {spec: {deployments: [{name: a-manager}]}}",
                "phase: Failed, reason: InstallCheckFailed, message: install timeout,"
                    + " lastTransitionTime: '2026-03-01T10:00:00Z'"),
            object(
                "apps/v1",
                "Deployment",
                "a-manager",
                "replicas: 1",
                condition("Available", "False", "no replicas")),
            object("v1", "Pod", "a-manager-5d8f7c9b4-x2k7p", "", CRASHING)));
  }

  @Test
  void aWorkloadsPodsAreOneCause() {
    assertEquals(
        List.of("container-crashes [pod/n/db-1, pod/n/db-0]"),
        causes(
            object("v1", "Pod", "db-0", "", CRASHING), object("v1", "Pod", "db-1", "", CRASHING)));
  }

  @Test
  void aPlanThatIsPastIsNoCause() {
    String plan =
        object(OLM, "InstallPlan", "old", "clusterServiceVersionNames: [a.v1]", "phase: Failed");
    assertEquals(List.of("plan-failed [installplan/n/old]"), causes(plan));
    assertEquals(
        List.of(),
        causes(
            plan,
            subscription(
                "a", "state: AtLatestKnown, installedCSV: a.v2, installPlanRef: {name: new}")));
  }
}
