package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.lang3.StringUtils;

/**
 * A real etcd and up to two real API servers on loopback, with no controllers. Their programs must
 * be on the PATH.
 */
final class LocalCluster implements AutoCloseable {
  static final String ADMIN = "admin-token";

  /** The token of the user "viewer", who has no rights until a test binds a role. */
  static final String VIEWER = "viewer-token";

  final Server first;
  final Server second;
  final Path folder;
  private final String etcdAddress = "http://127.0.0.1:" + freePort();
  private final List<Process> processes = new ArrayList<>();
  private final HttpClient http;

  LocalCluster(Path folder) throws Exception {
    this.folder = folder;
    for (String name : List.of("server", "client")) {
      run(
          "openssl",
          "req",
          "-x509",
          "-newkey",
          "ec",
          "-pkeyopt",
          "ec_paramgen_curve:P-256",
          "-nodes",
          "-subj",
          "/O=system:masters/CN=" + name,
          "-addext",
          "subjectAltName=IP:127.0.0.1",
          "-keyout",
          file(name + ".key"),
          "-out",
          file(name + ".crt"));
    }
    Files.writeString(
        file("tokens.csv"), ADMIN + ",admin,1,system:masters\n" + VIEWER + ",viewer,2\n");
    http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(trusting(file("server.crt")))
            .build();
    String peer = "http://127.0.0.1:" + freePort();
    start(
        "etcd",
        "--data-dir=" + file("etcd"),
        "--unsafe-no-fsync",
        "--listen-client-urls=" + etcdAddress,
        "--advertise-client-urls=" + etcdAddress,
        "--listen-peer-urls=" + peer,
        "--initial-advertise-peer-urls=" + peer,
        "--initial-cluster=default=" + peer);
    first = new Server();
    second = new Server();
  }

  /** One kube-apiserver. */
  final class Server {
    final int port = freePort();
    private Process process;

    String address() {
      return "https://127.0.0.1:" + port;
    }

    void start() throws Exception {
      process =
          LocalCluster.this.start(
              "kube-apiserver",
              "--etcd-servers=" + etcdAddress,
              "--bind-address=127.0.0.1",
              "--advertise-address=127.0.0.1",
              "--endpoint-reconciler-type=none",
              "--secure-port=" + port,
              "--tls-cert-file=" + file("server.crt"),
              "--tls-private-key-file=" + file("server.key"),
              "--client-ca-file=" + file("client.crt"),
              "--token-auth-file=" + file("tokens.csv"),
              "--service-account-key-file=" + file("server.crt"),
              "--service-account-signing-key-file=" + file("server.key"),
              "--service-account-issuer=https://issuer.example.test",
              "--service-cluster-ip-range=10.0.0.0/24",
              "--authorization-mode=RBAC",
              "--disable-admission-plugins=ServiceAccount",
              "--etcd-compaction-interval=0");
      await(
          "the API server is ready",
          () -> {
            if (!process.isAlive()) {
              throw new AssertionError(
                  "the API server has exited: "
                      + StringUtils.right(Files.readString(file("kube-apiserver.log")), 1000));
            }
            try {
              return send("GET", "/readyz", "", "text/plain", ADMIN).statusCode() == 200
                  && send("GET", "/api/v1/namespaces/default", "", "text/plain", ADMIN).statusCode()
                      == 200;
            } catch (IOException e) {
              return false;
            }
          });
    }

    void kill() throws InterruptedException {
      process.destroyForcibly().waitFor();
    }

    HttpResponse<String> send(String method, String path, String body, String type, String token)
        throws IOException, InterruptedException {
      return http.send(
          HttpRequest.newBuilder(URI.create(address() + path))
              .header("Authorization", "Bearer " + token)
              .header("Content-Type", type)
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }

    /** Creates an object, or replaces all that was applied to it before. */
    void apply(String path, String yaml) throws IOException, InterruptedException {
      JsonNode object = new YAMLMapper().readTree(yaml);
      object.withObjectProperty("metadata").put("name", path.substring(path.lastIndexOf('/') + 1));
      succeed(
          send(
              "PATCH",
              path + "?fieldManager=test&force=true",
              object.toString(),
              "application/apply-patch+yaml",
              ADMIN));
    }

    void delete(String path) throws IOException, InterruptedException {
      succeed(send("DELETE", path, "", "application/json", ADMIN));
    }

    JsonNode post(String path, String json) throws IOException, InterruptedException {
      return succeed(send("POST", path, json, "application/json", ADMIN));
    }

    /** Adds a kind with no status subresource, so that its objects are written whole. */
    void addKind(String kind, String group, String scope) throws Exception {
      String plural = kind.toLowerCase(Locale.ROOT) + "s";
      apply(
          "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/" + plural + "." + group,
          """
          apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          spec:
            group: %s
            scope: %s
            names: {kind: %s, plural: %s}
            versions:
            - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
          """
              .formatted(group, scope, kind, plural));
      awaitKind(plural, group);
    }

    void awaitKind(String plural, String group) throws Exception {
      await(
          plural + " are served",
          () ->
              send("GET", "/apis/" + group + "/v1/" + plural, "", "text/plain", ADMIN).statusCode()
                  == 200);
      await(
          plural + " can be discovered",
          () ->
              http.send(
                      HttpRequest.newBuilder(URI.create(address() + "/apis"))
                          .header("Authorization", "Bearer " + ADMIN)
                          .header(
                              "Accept",
                              "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList")
                          .build(),
                      HttpResponse.BodyHandlers.ofString())
                  .body()
                  .contains("\"" + plural + "\""));
    }

    void addNamespace(String name) throws IOException, InterruptedException {
      apply("/api/v1/namespaces/" + name, "{apiVersion: v1, kind: Namespace}");
    }

    /** Writes a Widget whose one condition has no transition time. */
    void widget(String namespace, String name, String ready)
        throws IOException, InterruptedException {
      apply(
          widgetPath(namespace, name),
          "apiVersion: example.test/v1\nkind: Widget\nstatus: {conditions: [{type: Ready, status: '"
              + ready
              + "'}]}");
    }

    /** {@code user} and {@code cluster} are fields of those entries, in YAML's flow style. */
    Path kubeconfig(String user, String cluster) throws IOException {
      return Files.writeString(
          Files.createTempFile(folder, "kubeconfig", ""),
          """
          current-context: test
          clusters: [{name: test, cluster: {server: '%s', %s}}]
          contexts: [{name: test, context: {cluster: test, user: test}}]
          users: [{name: test, user: {%s}}]
          """
              .formatted(address(), cluster, user));
    }

    Path kubeconfig(String user) throws IOException {
      return kubeconfig(user, "certificate-authority: server.crt");
    }

    Path adminKubeconfig() throws IOException {
      return kubeconfig("token: " + ADMIN);
    }
  }

  static String widgetPath(String namespace, String name) {
    return "/apis/example.test/v1/namespaces/" + namespace + "/widgets/" + name;
  }

  /** Makes etcd forget its history. */
  void compact() throws IOException, InterruptedException {
    String revision =
        etcd("kv/range", "{\"key\":\"AA==\"}").path("header").path("revision").asText();
    etcd("kv/compaction", "{\"revision\":" + revision + ",\"physical\":true}");
  }

  /** Stores an object as the API server would, which is several times faster than asking it to. */
  void store(String key, String json) throws IOException, InterruptedException {
    Base64.Encoder base64 = Base64.getEncoder();
    etcd(
        "kv/put",
        "{\"key\":\""
            + base64.encodeToString(key.getBytes(UTF_8))
            + "\",\"value\":\""
            + base64.encodeToString(json.getBytes(UTF_8))
            + "\"}");
  }

  private JsonNode etcd(String path, String json) throws IOException, InterruptedException {
    return succeed(
        http.send(
            HttpRequest.newBuilder(URI.create(etcdAddress + "/v3/" + path))
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build(),
            HttpResponse.BodyHandlers.ofString()));
  }

  private static JsonNode succeed(HttpResponse<String> response) {
    assertTrue(response.statusCode() < 300, response.body());
    return ApiClient.parseOrMissing(response.body());
  }

  /** The limit only ends a test that would hang. No test depends on how long something takes. */
  static void await(String what, Callable<Boolean> holds) throws Exception {
    long end = System.nanoTime() + Duration.ofMinutes(5).toNanos();
    while (!holds.call()) {
      assertTrue(System.nanoTime() < end, "gave up waiting until " + what);
      Thread.sleep(50);
    }
  }

  static String run(Object... command) throws IOException, InterruptedException {
    Run run = Shared.exec(command);
    assertEquals(0, run.exit(), run.out());
    return run.out();
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  private Process start(String... command) throws IOException {
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(file(command[0] + ".log").toFile()))
            .start();
    processes.add(process);
    return process;
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SSLContext trusting(Path certificate)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null);
    try (InputStream in = Files.newInputStream(certificate)) {
      store.setCertificateEntry(
          "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
