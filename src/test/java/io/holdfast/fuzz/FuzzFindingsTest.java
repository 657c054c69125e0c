package io.holdfast.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs that the fuzz targets must survive, each named for its target. */
class FuzzFindingsTest {
  static Stream<Path> findings() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz"))) {
      return files.filter(file -> !file.endsWith("README.md")).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("findings")
  void noneCrashes(Path file) throws IOException {
    Fuzz.run(
        Fuzz.TARGETS.get(file.getFileName().toString().split("-", 2)[0]), Files.readAllBytes(file));
  }
}
