package io.holdfast.live;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.holdfast.link.StorageSettings;
import io.holdfast.source.IoMessages;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the server and the credentials as kubectl does. The client's own search is not used: for a
 * missing file or a mistyped context, it silently turns to another cluster.
 *
 * @param plugin null unless the user's credentials come from a program
 */
record Kubeconfig(Config config, @Nullable ExecPlugin plugin) {
  private record Loaded(Path path, io.fabric8.kubernetes.api.model.Config content) {
    /** A path in a kubeconfig is relative to that file. */
    Path resolve(String other) {
      return path.toAbsolutePath().resolveSibling(other);
    }
  }

  private record Found<T>(T entry, Loaded file) {}

  /**
   * Throws {@link BadInputException} if no cluster is configured, or not the one that was asked
   * for.
   */
  static Kubeconfig load(ClusterAccess access) {
    List<Loaded> files = paths(access).stream().map(Kubeconfig::parse).toList();
    if (!files.isEmpty()) {
      return ofFiles(files, access);
    }
    if (access.context() == null && !access.variable("KUBERNETES_SERVICE_HOST").isEmpty()) {
      return ofServiceAccount(access);
    }
    throw new BadInputException("no cluster is configured; give --kubeconfig, or set KUBECONFIG");
  }

  private static List<Path> paths(ClusterAccess access) {
    if (access.kubeconfig() != null) {
      return List.of(access.kubeconfig());
    }
    String named = access.variable("KUBECONFIG");
    if (named.isEmpty()) {
      return Stream.of(access.variable("HOME"))
          .filter(home -> !home.isEmpty())
          .map(home -> Path.of(home, ".kube", "config"))
          .filter(Files::exists)
          .toList();
    }
    List<Path> found =
        Stream.of(named.split(File.pathSeparator, -1))
            .filter(name -> !name.isEmpty())
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    if (found.isEmpty()) {
      throw new BadInputException("KUBECONFIG: " + named + ": no such file");
    }
    return found;
  }

  /** The parser's message is not shown, since it may quote a token. */
  private static Loaded parse(Path path) {
    if (!Files.isReadable(path) || Files.isDirectory(path)) {
      throw new BadInputException(
          path
              + ": cannot read the kubeconfig: "
              + (Files.exists(path) ? "it is no readable file" : "no such file"));
    }
    try {
      boolean empty = Files.isRegularFile(path) && path.toFile().length() == 0;
      return new Loaded(
          path,
          empty
              ? new io.fabric8.kubernetes.api.model.Config()
              : KubeConfigUtils.parseConfig(path.toAbsolutePath().toFile()));
    } catch (RuntimeException e) {
      throw new BadInputException(path + ": is not a valid kubeconfig");
    }
  }

  private static Kubeconfig ofFiles(List<Loaded> files, ClusterAccess access) {
    String name =
        access.context() != null
            ? access.context()
            : files.stream()
                .map(file -> file.content().getCurrentContext())
                .filter(StringUtils::isNotEmpty)
                .findFirst()
                .orElseThrow(
                    () ->
                        new BadInputException(
                            files.get(0).path() + ": has no current-context; give --context"));
    var context =
        find(
                files,
                "context",
                name,
                file -> file.content().getContexts(),
                NamedContext::getName,
                NamedContext::getContext)
            .entry();
    Found<Cluster> cluster =
        find(
            files,
            "cluster",
            context.getCluster(),
            file -> file.content().getClusters(),
            NamedCluster::getName,
            NamedCluster::getCluster);
    Found<AuthInfo> user =
        StringUtils.isEmpty(context.getUser())
            ? new Found<>(new AuthInfo(), cluster.file())
            : find(
                files,
                "user",
                context.getUser(),
                file -> file.content().getUsers(),
                NamedAuthInfo::getName,
                NamedAuthInfo::getUser);
    String server = Objects.toString(cluster.entry().getServer(), "");
    cluster
        .entry()
        .setServer(
            address(
                    server.contains("://") ? server : "https://" + server,
                    cluster.file().path()
                        + ": the server of cluster '"
                        + context.getCluster()
                        + "'")
                .toString());

    AuthInfo credentials = user.entry();
    ExecPlugin plugin =
        credentials.getExec() == null
            ? null
            : new ExecPlugin(credentials.getExec(), user.file().path(), cluster.entry(), access);
    credentials.setExec(null);
    Config config = Config.empty();
    KubeConfigUtils.merge(
        config,
        name,
        files.stream().map(Loaded::content).toArray(io.fabric8.kubernetes.api.model.Config[]::new));
    if (StringUtils.isNotEmpty(credentials.getTokenFile())) {
      useTokenFile(config, user.file().resolve(credentials.getTokenFile()));
    } else if (StringUtils.isNotEmpty(credentials.getToken())) {
      config.setOauthToken(credentials.getToken());
    } else if (plugin != null) {
      plugin.addTo(config);
    }
    if (StringUtils.isNotEmpty(credentials.getAs())) {
      config.setImpersonateUsername(credentials.getAs());
      config.setImpersonateGroups(credentials.getAsGroups().toArray(String[]::new));
    }
    findKeyAlgorithm(config);
    setProxy(config, Objects.toString(cluster.entry().getProxyUrl(), ""), access);
    return new Kubeconfig(config, plugin);
  }

  /**
   * A key in PKCS #8 does not name its algorithm in its heading, and the client then takes it for
   * RSA.
   */
  private static void findKeyAlgorithm(Config config) {
    try {
      if (config.getClientKeyAlgo() == null) {
        SSLUtils.keyManagers(config);
      }
    } catch (IOException | GeneralSecurityException e) {
      config.setClientKeyAlgo("EC");
    }
  }

  /** Of several files that have an entry of this name, the first wins. */
  private static <N, T> Found<T> find(
      List<Loaded> files,
      String what,
      @Nullable String name,
      Function<Loaded, @Nullable List<N>> entries,
      Function<N, String> nameOf,
      Function<N, @Nullable T> valueOf) {
    List<String> known = new ArrayList<>();
    for (Loaded file : files) {
      for (N entry : Objects.requireNonNullElse(entries.apply(file), List.<N>of())) {
        T value = entry == null ? null : valueOf.apply(entry);
        if (value != null && Objects.equals(name, nameOf.apply(entry))) {
          return new Found<>(value, file);
        }
        known.add(value == null ? "" : Objects.toString(nameOf.apply(entry), ""));
      }
    }
    known.removeIf(String::isEmpty);
    throw new BadInputException(
        files.get(0).path()
            + ": there is no "
            + what
            + " '"
            + Objects.toString(name, "")
            + "'"
            + (known.isEmpty() ? "" : Spelling.hint(Objects.toString(name, ""), known)));
  }

  private static Kubeconfig ofServiceAccount(ClusterAccess access) {
    String host = access.variable("KUBERNETES_SERVICE_HOST");
    String port = StringUtils.defaultIfEmpty(access.variable("KUBERNETES_SERVICE_PORT"), "443");
    Config config = Config.empty();
    config.setMasterUrl(
        address(
                "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port,
                "KUBERNETES_SERVICE_HOST")
            .toString());
    config.setCaCertFile(access.serviceAccount().resolve("ca.crt").toString());
    useTokenFile(config, access.serviceAccount().resolve("token"));
    setProxy(config, "", access);
    return new Kubeconfig(config, null);
  }

  /** The file is read for each request, since the kubelet renews the token in it. */
  private static void useTokenFile(Config config, Path file) {
    config.setOauthTokenProvider(
        () -> {
          try {
            return Files.readString(file).strip();
          } catch (IOException e) {
            throw new UncheckedIOException(
                new IOException("cannot read the token in " + file + ": " + IoMessages.of(e)));
          }
        });
  }

  private static void setProxy(Config config, String ofCluster, ClusterAccess access) {
    if (!ofCluster.isEmpty() && !ofCluster.startsWith("http://")) {
      throw new BadInputException(
          "the kubeconfig's proxy-url: only a proxy that speaks plain http:// can be used");
    }
    URI proxy =
        ofCluster.isEmpty()
            ? StorageSettings.proxyFor(URI.create(config.getMasterUrl()), access.environment())
            : address(ofCluster, "the kubeconfig's proxy-url");
    String text =
        proxy == null
            ? null
            : proxy.getPort() < 0 ? "http://" + proxy.getRawAuthority() + ":80" : proxy.toString();
    config.setHttpProxy(text);
    config.setHttpsProxy(text);
  }

  private static URI address(String text, String what) {
    try {
      URI address = URI.create(text);
      if (address.getHost() != null
          && address.getPort() < 1 << 16
          && address.getScheme().matches("https?")) {
        return address;
      }
    } catch (IllegalArgumentException e) {
      // Reported below.
    }
    throw new BadInputException(what + " is not an address such as https://host:6443");
  }
}
