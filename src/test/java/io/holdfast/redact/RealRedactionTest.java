package io.holdfast.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Searches the redacted reports of real recordings for the names that the plain ones have. A saved
 * timeline has every text that any other report can show.
 */
class RealRedactionTest extends InScratch {
  private static final Pattern NAMES =
      Pattern.compile(
          String.join(
              "|",
              "(?<=\"node/)[^\"]++",
              "(?<=\"node\":\")[^\"]++",
              "ip-\\d+-\\d+-\\d+-\\d+",
              "ci-(op|ln)-\\w{6,}",
              "(?<![\\w.])(?!127\\.|0\\.)\\d{1,3}(\\.\\d{1,3}){3}(?![\\w.])",
              "\\bfd\\p{XDigit}{2}:[\\p{XDigit}:]++",
              "(?<=\\.apps\\.)[\\w-]++\\.[\\w-]++\\.[\\w.-]*\\w",
              "rhcloud\\.com|devcluster|(ec2|compute)\\.internal",
              "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"));

  static Stream<List<Path>> recordings() throws IOException {
    Map<String, List<Path>> byName = new TreeMap<>();
    for (String folder :
        List.of(
            "ci",
            "jobs",
            "cluster/must-gather",
            "cluster/oc-upgrade-status",
            "fixtures/insights",
            "fixtures/alerts",
            "controllers")) {
      try (Stream<Path> listing = Files.list(Shared.path("data/" + folder))) {
        listing
            .filter(path -> !path.toString().matches(".*(\\.(md|tsv|output)|/intervals|/clients)"))
            .forEach(
                path ->
                    byName
                        .computeIfAbsent(
                            path.toString()
                                .replaceFirst("-(co|cv|mcp|node|mc|infrastructure)\\.yaml$", ""),
                            name -> new ArrayList<>())
                        .add(path));
      }
    }
    return Stream.concat(
        byName.values().stream(), Stream.of(List.of(Shared.path("data/cluster/insights-sample"))));
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void noNameIsLeftAndNoVerdictChanges(List<Path> recording) {
    Run plain = Run.timeline(recording);
    Run redacted = Run.timeline(recording, "--redact");
    assertEquals(plain.exit(), redacted.exit(), redacted.err());
    String shown = redacted.out() + redacted.err();
    assertEquals(
        List.of(),
        NAMES
            .matcher(plain.out() + plain.err())
            .results()
            .map(found -> found.group())
            .distinct()
            .filter(shown::contains)
            .toList());
    if (!plain.out().isEmpty()) {
      Path saved = write("plain.json", plain.out());
      Run before = Run.check(saved);
      Run after = Run.check(write("redacted.json", redacted.out()));
      assertEquals(
          List.of(before.exit(), before.json().get("counts")),
          List.of(after.exit(), after.json().get("counts")));
    }
  }
}
