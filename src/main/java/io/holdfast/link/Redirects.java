package io.holdfast.link;

import io.holdfast.link.RequestFailure.Reason;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Set;

/**
 * Decides which redirects are followed: only those that stay within the storage.
 *
 * @param otherHosts the endpoint's other names
 */
record Redirects(URI endpoint, Set<String> otherHosts) {
  static final int MAX_FOLLOWED = 5;

  private static final Set<String> GOOGLE =
      Set.of("storage.googleapis.com", "storage-download.googleapis.com", "www.googleapis.com");

  static Redirects of(URI endpoint) {
    return new Redirects(endpoint, GOOGLE.contains(host(endpoint)) ? GOOGLE : Set.of());
  }

  static boolean isRedirect(int status) {
    return Set.of(301, 302, 303, 307, 308).contains(status);
  }

  /** Resolves a Location header. Throws if the redirect must not be followed. */
  URI target(URI asked, String location) throws RequestFailure {
    URI target;
    try {
      target = asked.resolve(new URI(location));
    } catch (URISyntaxException e) {
      throw refused("to no valid address");
    }
    if (location.isEmpty() || target.getHost() == null || target.getUserInfo() != null) {
      throw refused("to no valid address");
    }
    if (!endpoint.getScheme().equalsIgnoreCase(target.getScheme())) {
      throw refused("from " + endpoint.getScheme() + " to " + target.getScheme());
    }
    if (port(target) != port(endpoint)
        || !(host(target).equals(host(endpoint)) || otherHosts.contains(host(target)))) {
      // The rest of the address may hold a token.
      throw refused("to " + target.getAuthority() + ", which is not the storage");
    }
    return target;
  }

  private RequestFailure refused(String where) {
    return new RequestFailure(Reason.PERMANENT, endpoint.getHost() + " redirects " + where);
  }

  static String host(URI address) {
    return address.getHost().toLowerCase(Locale.ROOT);
  }

  static int port(URI address) {
    return address.getPort() >= 0
        ? address.getPort()
        : address.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }
}
