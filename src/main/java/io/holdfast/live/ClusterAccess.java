package io.holdfast.live;

import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster, and this machine's clocks.
 *
 * @param kubeconfig null to look where kubectl does
 * @param context null for the kubeconfig's current one
 * @param serviceAccount the folder in which a pod has its token
 * @param timeout how long the server may stay silent
 * @param nanos a clock that is never set
 */
public record ClusterAccess(
    @Nullable Path kubeconfig,
    @Nullable String context,
    Map<String, String> environment,
    Path serviceAccount,
    Duration timeout,
    InstantSource wallClock,
    LongSupplier nanos) {
  public static final Path POD_SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  String variable(String name) {
    return environment.getOrDefault(name, "");
  }
}
