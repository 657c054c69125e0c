package io.holdfast.read.dump;

import io.holdfast.read.core.InputFile;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A dump has each pod twice, and a CSV once for every namespace. One of each is enough. */
public final class RedundantDumpFiles {
  private static final Pattern ONE_POD =
      Pattern.compile("(.*namespaces/[^/]+/)pods/[^/]+/[^/]+\\.yaml");
  private static final Pattern ONE_CSV =
      Pattern.compile(
          "(.*namespaces/)[^/]+(/operators\\.coreos\\.com/clusterserviceversions/[^/]+)");
  private static final Pattern COPIED_FROM = Pattern.compile("(?m)^    olm\\.copiedFrom: (\\S++)$");

  private final Set<String> read = new HashSet<>();

  public void wasRead(InputFile file) {
    read.add(originalOf(file).orElse(file.entry().path()));
  }

  public boolean isRedundant(InputFile file) {
    Matcher pod = ONE_POD.matcher(file.entry().path());
    return (pod.matches() && read.contains(pod.group(1) + "core/pods.yaml"))
        || originalOf(file).filter(read::contains).isPresent();
  }

  /** Returns the path of the original, if the file is a CSV that OLM copied from elsewhere. */
  private static Optional<String> originalOf(InputFile file) {
    Matcher csv = ONE_CSV.matcher(file.entry().path());
    Matcher label = COPIED_FROM.matcher(file.head());
    return csv.matches() && label.find()
        ? Optional.of(csv.group(1) + label.group(1) + csv.group(2))
        : Optional.empty();
  }
}
