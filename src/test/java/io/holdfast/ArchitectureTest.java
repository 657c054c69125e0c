package io.holdfast;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      List.of(
          "timeline",
          "source",
          "link",
          "read",
          "derive",
          "rules",
          "judge",
          "explain",
          "replay",
          "fleet",
          "report",
          "app",
          "cli");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.holdfast");

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "io.holdfast." + layer + "..").toArray(String[]::new);
  }

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i, LAYERS.size())))
          .check(CLASSES);
    }
    noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(CLASSES);
  }

  @Test
  void theCoreDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(List.of("timeline", "derive", "judge", "explain", "replay", "fleet")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.io..",
            "java.nio.file..",
            "java.net..",
            "com.fasterxml..",
            "io.holdfast.source..",
            "io.holdfast.read..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineUsesSystem() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.holdfast.cli..")
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "is System, but for arraycopy",
                access ->
                    access.getTargetOwner().isEquivalentTo(System.class)
                        && !access.getName().equals("arraycopy")))
        .check(CLASSES);
  }

  @Test
  void onlyLinksUseTheNetwork() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.holdfast.link..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.net\\.(http\\..*|.*Socket|URLConnection)")
        .check(CLASSES);
  }

  @Test
  void nothingReadsTheClockTheZoneOrTheLocale() {
    noClasses()
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(ZoneId.class, "systemDefault")
        .orShould()
        .callMethod(Locale.class, "getDefault")
        .check(CLASSES);
  }

  @Test
  void noOperatorIsNamedInCode() throws IOException {
    Set<String> operators = new TreeSet<>(OpenShiftKnowledge.builtIn().operators().keySet());
    operators.remove(Facts.NETWORK);
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        // OLM signs its events with the name that its operator has too.
        String code = Files.readString(file).replaceFirst("CSV_RECORDER = \"[a-z-]+\"", "");
        operators.forEach(
            name -> assertFalse(code.contains('"' + name + '"'), name + " in " + file));
      }
    }
  }
}
