package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Credentials, permissions, OpenShift's kinds and the manifests in {@code deploy/}, against a real
 * API server.
 */
class ClusterAccessIT extends OnLocalCluster {
  private static final String CONFIG = "/apis/config.openshift.io/v1/";

  private Run look(Path kubeconfig, Object... more) {
    return RunningWatch.inProcess(
        "check", "--cluster-now", "--kubeconfig", kubeconfig, List.of(more));
  }

  private String kubectl(Object... args) throws IOException, InterruptedException {
    return LocalCluster.run(
        Stream.concat(
                Stream.of("kubectl", "--kubeconfig", admin, "--cache-dir", folder), Stream.of(args))
            .toArray());
  }

  @Test
  void theServerAcceptsTheManifests() throws Exception {
    assertEquals(
        4,
        kubectl(
                "create",
                "--dry-run=server",
                "--validate=strict",
                "-f",
                "deploy/fleet-job.yaml",
                "-f",
                write(
                    "rbac.yaml",
                    Files.readString(Path.of("deploy/watch-rbac.yaml"))
                        .replace("name: holdfast", "name: trial")))
            .lines()
            .filter(line -> line.endsWith("created (server dry run)"))
            .count());
  }

  @Test
  void theCommandIsNotRunIfTheTokenOrTheCertificateIsRefused() throws Exception {
    Path ran = folder.resolve("ran");
    Map<Path, String> causes =
        Map.of(
            server.kubeconfig("token: wrong"),
            "refused the credentials",
            server.kubeconfig("token: " + LocalCluster.ADMIN, "certificate-authority: client.crt"),
            "not trusted",
            cluster.second.adminKubeconfig(),
            "connection was refused");
    causes.forEach(
        (kubeconfig, cause) -> {
          Run run = RunningWatch.inProcess("watch", "--kubeconfig", kubeconfig, "--", "touch", ran);
          assertTrue(run.exit() == 2 && run.err().contains(cause), run.toString());
        });
    assertFalse(Files.exists(ran));
  }

  @Test
  void aForbiddenKindIsNamedAndNeverPasses() throws Exception {
    String namespace = namespaceWithWidget();
    kubectl(
        "create", "role", "widgets", "-n", namespace, "--verb=list,watch", "--resource=widgets");
    kubectl("create", "rolebinding", "widgets", "-n", namespace, "--role=widgets", "--user=viewer");
    LocalCluster.await(
        "the role applies",
        () ->
            server
                    .send(
                        "GET",
                        LocalCluster.widgetPath(namespace, "").replaceFirst("/$", ""),
                        "",
                        "text/plain",
                        LocalCluster.VIEWER)
                    .statusCode()
                == 200);
    for (Path viewer :
        List.of(
            server.kubeconfig("token: " + LocalCluster.VIEWER),
            server.kubeconfig("as: viewer, token: " + LocalCluster.ADMIN))) {
      assertExit(0, look(viewer, "--kind", "widgets", "-n", namespace));
      for (Run run :
          List.of(
              watchWidgets(viewer, namespace, "--kind", "deploy").finish(),
              look(viewer, "--kind", "widgets,deploy", "-n", namespace, "--format", "json"))) {
        assertExit(3, run);
        assertTrue(detail(run).contains("deployments.apps is forbidden"), detail(run));
      }
    }
  }

  @Test
  void everyKindOfCredentialsWorks() throws Exception {
    String namespace = namespaceWithWidget();
    Files.writeString(cluster.file("token"), LocalCluster.ADMIN + "\n");
    Path plugin =
        write(
            "plugin",
            """
            echo 'a warning of the plug-in' >&2
            case $KUBERNETES_EXEC_INFO in *ExecCredential*) echo '{"kind":"ExecCredential","status":{"token":"'$TOKEN'"}}';; esac
            """);
    Path exec =
        server.kubeconfig(
            "exec: {apiVersion: client.authentication.k8s.io/v1, command: sh, args: ['"
                + plugin
                + "'], env: [{name: TOKEN, value: "
                + LocalCluster.ADMIN
                + "}]}",
            "insecure-skip-tls-verify: true, extensions: [{name: tool, extension: {apiVersion: v1,"
                + " kind: Pod, a: b}}]");
    LocalCluster.run(
        "openssl",
        "ec",
        "-in",
        cluster.file("client.key"),
        "-out",
        cluster.file("client-sec1.key"));
    for (Path kubeconfig :
        List.of(
            exec,
            server.kubeconfig("tokenFile: token"),
            server.kubeconfig("client-certificate: client.crt, client-key: client.key"),
            server.kubeconfig("client-certificate: client.crt, client-key: client-sec1.key"))) {
      // In a process of its own, since the built jar has only some of the client's classes.
      assertExit(
          0,
          Shared.exec(
              RunningWatch.java(
                      "256m",
                      List.of(
                          "check",
                          "--cluster-now",
                          "--kubeconfig",
                          kubeconfig,
                          "--kind",
                          "widgets",
                          "-n",
                          namespace))
                  .toArray()));
    }
    assertExit(
        0,
        Run.in(
            Map.of("KUBECONFIG", folder.resolve("missing") + ":" + admin),
            new byte[0],
            "check",
            "--cluster-now",
            "--kind",
            "widgets",
            "-n",
            namespace));
  }

  @Test
  void theShippedRoleIsEnoughToJudgeAnOpenShiftUpgrade() throws Exception {
    for (String kind : List.of("ClusterVersion", "ClusterOperator", "Infrastructure")) {
      server.addKind(kind, "config.openshift.io", "Cluster");
    }
    server.addKind("MachineConfigPool", "machineconfiguration.openshift.io", "Cluster");
    server.addKind("ClusterServiceVersion", "operators.coreos.com", "Namespaced");
    kubectl("apply", "-f", "deploy/watch-rbac.yaml");
    String token = kubectl("create", "token", "holdfast").strip();
    LocalCluster.await(
        "the role applies",
        () -> server.send("GET", "/api/v1/pods", "", "text/plain", token).statusCode() == 200);
    Path account = server.kubeconfig("token: " + token);
    String earlier =
        "{version: 4.20.1, state: Completed, startedTime: '2024-02-01T00:00:00Z', completionTime:"
            + " '2024-02-01T01:00:00Z'}, {version: 4.19.1, state: Completed, startedTime:"
            + " '2024-01-01T00:00:00Z', completionTime: '2024-01-01T01:00:00Z'}";
    clusterVersion("False", earlier);
    server.apply(
        CONFIG + "infrastructures/cluster",
        "{apiVersion: config.openshift.io/v1, kind: Infrastructure, status: {controlPlaneTopology:"
            + " HighlyAvailable}}");
    operator("dns", "4.20.1", "False");
    operator("machine-config", "4.20.1", "False");
    assertExit(0, look(account));
    assertExit(0, look(account, "--rules", "preflight"));
    String pool = "/apis/machineconfiguration.openshift.io/v1/machineconfigpools/worker";
    server.apply(
        pool,
        "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, spec: {paused:"
            + " true}}");
    assertEquals(
        1,
        look(account, "--rules", "preflight", "--format", "json")
            .result("preflight-pools-not-paused", "worker")
            .get("violationCount")
            .asInt());
    server.delete(pool);
    assertExit(
        3,
        RunningWatch.inProcess(
            "watch", "--kubeconfig", account, "--until-upgraded", "--max-time", "100ms"));

    RunningWatch watch =
        RunningWatch.start(folder, account, "--until-upgraded", "--require", "co-available");
    String update = "version: 4.21.0, startedTime: '" + Instant.now() + "'";
    clusterVersion("True", "{" + update + ", state: Partial}, " + earlier);
    operator("dns", "4.20.1", "True");
    operator("dns", "4.21.0", "False");
    operator("machine-config", "4.20.1", "True");
    assertTrue(
        RunningWatch.inProcess("explain", "--cluster-now", "--kubeconfig", account)
            .out()
            .contains("machine-config"));
    operator("dns", "4.21.0", "True");
    operator("dns", "4.21.0", "False");
    operator("machine-config", "4.21.0", "False");
    clusterVersion(
        "False",
        "{" + update + ", state: Completed, completionTime: '" + Instant.now() + "'}, " + earlier);
    Run run = watch.finish();
    assertEquals(
        List.of("clusteroperator/dns", "fail", "pass", "4.20.1", "1"),
        List.of(
            run.subjects("fail"),
            run.verdict("co-quiet-during-mco", "dns"),
            run.verdict("co-available", "dns"),
            run.fact("fromVersion"),
            run.fact("upgradeCount")));
    assertTrue(run.err().contains("the upgrade to 4.21.0 is complete"), run.err());
    assertExit(
        0, Run.check(watch.saved, "--skip", "co-quiet-during-mco", "--require", "co-available"));
  }

  private void clusterVersion(String progressing, String history)
      throws IOException, InterruptedException {
    server.apply(
        CONFIG + "clusterversions/version",
        "apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nstatus: {history: [%s], conditions: [{type: Available, status: 'True'}, {type: Failing, status: 'False'}, {type: Progressing, status: '%s'}]}"
            .formatted(history, progressing));
  }

  private void operator(String name, String version, String progressing)
      throws IOException, InterruptedException {
    server.apply(
        CONFIG + "clusteroperators/" + name,
        "apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nstatus: {versions: [{name: operator, version: %s}], conditions: [{type: Available, status: 'True'}, {type: Degraded, status: 'False'}, {type: Progressing, status: '%s'}]}"
            .formatted(version, progressing));
  }
}
