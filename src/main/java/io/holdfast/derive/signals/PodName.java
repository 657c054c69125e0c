package io.holdfast.derive.signals;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pod's name in its parts. The hash of its template is empty if it has none. */
record PodName(String workload, String template) {
  /** A controller appends a template's hash to a workload's name, then a random or counted part. */
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?:-((?=[a-z]*+\\d)[a-z0-9]{3,10}+|[b-df-hj-np-tv-z]{8,10}+))?-(?:[a-z]*+\\d[a-z0-9]*+|[a-z0-9]{5})$");

  private static final int SHORTEST_HASH = 8;

  static PodName of(String name) {
    Matcher suffix = SUFFIX.matcher(name);
    if (!suffix.find(Math.max(0, name.lastIndexOf('-', name.lastIndexOf('-') - 1)))) {
      return new PodName(name, "");
    }
    String hash = Objects.toString(suffix.group(1), "");
    return new PodName(
        name.substring(0, suffix.start()), hash.length() >= SHORTEST_HASH ? hash : "");
  }
}
