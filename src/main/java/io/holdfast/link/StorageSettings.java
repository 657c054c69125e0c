package io.holdfast.link;

import io.holdfast.timeline.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach the storage, according to the environment variables.
 *
 * @param proxy null if the environment names none for the endpoint
 * @param cache null if the user has no home
 * @param timeout how long a server may stay silent
 */
public record StorageSettings(
    URI endpoint, @Nullable URI proxy, @Nullable Path cache, Duration timeout) {
  private static final String EMULATOR = "STORAGE_EMULATOR_HOST";

  /** Throws {@link BadInputException} for a variable that is not valid. */
  public static StorageSettings of(Map<String, String> environment, Duration timeout) {
    String emulator = environment.getOrDefault(EMULATOR, "");
    URI endpoint =
        address(
            EMULATOR,
            emulator.isEmpty()
                ? "https://storage.googleapis.com"
                : emulator.replaceFirst("/*(storage/v1)?/*$", ""));
    return new StorageSettings(
        endpoint, proxyFor(endpoint, environment), cacheFolder(environment), timeout);
  }

  /** The proxy that the environment names for an address, or null. */
  public static @Nullable URI proxyFor(URI endpoint, Map<String, String> environment) {
    Optional<String> variable =
        Stream.of(endpoint.getScheme() + "_proxy", "all_proxy")
            .flatMap(name -> Stream.of(name.toUpperCase(Locale.ROOT), name))
            .filter(name -> !environment.getOrDefault(name, "").isEmpty())
            .findFirst();
    URI proxy =
        variable
            .filter(name -> !isDirect(endpoint, environment))
            .map(name -> address(name, environment.getOrDefault(name, "")))
            .orElse(null);
    if (proxy != null && !proxy.getScheme().equals("http")) {
      throw new BadInputException(
          variable.orElseThrow() + ": only a proxy that speaks plain http:// can be used");
    }
    return proxy;
  }

  private static @Nullable Path cacheFolder(Map<String, String> environment) {
    for (String name : List.of("XDG_CACHE_HOME", "LOCALAPPDATA", "HOME")) {
      String folder = environment.getOrDefault(name, "");
      if (!folder.isEmpty()) {
        return Path.of(folder, name.equals("HOME") ? ".cache" : "", "holdfast", "objects");
      }
    }
    return null;
  }

  /** As with oc, loopback addresses bypass the proxy, as do the hosts in NO_PROXY. */
  private static boolean isDirect(URI endpoint, Map<String, String> environment) {
    String host = Redirects.host(endpoint);
    String noProxy =
        environment.getOrDefault("NO_PROXY", "") + "," + environment.getOrDefault("no_proxy", "");
    int port = Redirects.port(endpoint);
    return host.matches("localhost|127\\.[\\d.]+|\\[::1\\]")
        || Stream.of(noProxy.toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
            .map(name -> name.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", ""))
            .anyMatch(
                name -> name.equals("*") || (!name.isEmpty() && ("." + host).endsWith("." + name)));
  }

  /** A value may hold a password, so the error names only the variable. */
  private static URI address(String variable, String value) {
    try {
      URI address = new URI(value.contains("://") ? value : "http://" + value);
      if (address.getHost() != null
          && address.getPort() < 1 << 16
          && address.getScheme().matches("https?")) {
        return address;
      }
    } catch (URISyntaxException e) {
      // Reported below.
    }
    throw new BadInputException(variable + " is not an address such as http://host:port");
  }
}
