package io.holdfast;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Every package may use these, unless it is one of them. */
  private static final List<String> MODEL =
      List.of("timeline", "evidence", "knowledge", "recording");

  /** Each package, and what else it may use. "read.*" is read and the packages under it. */
  private static final String USES =
      """
      timeline:
      evidence: timeline
      knowledge: timeline evidence
      recording: timeline evidence knowledge
      stored:
      source:
      redact:
      link: source
      read.core: source
      read.syntax: source read.core
      read.events: source read.core read.syntax
      read.job: source read.core
      read.monitor: source read.core read.syntax read.events read.job
      read.monitor.scan: source read.core read.syntax read.events read.monitor
      read.prometheus: source read.core read.syntax read.monitor
      read.objects: source read.core read.syntax read.events read.monitor
      read.documents: source read.core read.syntax read.events read.monitor.* read.objects read.prometheus
      read.logs: source read.core read.syntax read.events read.monitor read.objects read.job
      read.dump: source read.core read.syntax read.objects read.documents
      read.adm: source read.core read.syntax
      read.paste: source read.core read.syntax read.events read.monitor read.objects read.documents read.logs read.adm
      read.watch: source stored read.core read.syntax read.objects
      read.table: source stored read.core read.syntax
      read: source stored read.*
      derive.prepare:
      derive.coverage: derive.prepare
      derive.merge: derive.coverage
      derive.upgrade: derive.prepare derive.coverage
      derive.signals: derive.coverage derive.merge derive.upgrade
      derive.extra: derive.coverage derive.upgrade derive.signals
      derive: derive.*
      rules:
      rules.syntax: source rules
      rules.forms: rules rules.syntax
      rules.load: source rules rules.syntax rules.forms
      rules.testing: source rules rules.syntax rules.load
      rules.lint: rules rules.syntax rules.load rules.testing
      health: rules rules.load
      judge: rules
      diagnosis: rules rules.syntax rules.load
      explain: rules judge diagnosis
      replay: rules judge
      fleet: stored rules judge
      report.model: rules judge diagnosis explain replay fleet
      report.prose: rules judge diagnosis explain replay fleet report.model
      report.chart: rules judge explain report.model
      report.text: rules.* judge explain replay fleet report.model report.prose report.chart
      report.html: rules judge diagnosis explain replay fleet report.model report.prose report.chart report.text
      report.data: stored rules judge diagnosis explain replay fleet report.model report.prose
      report: explain report.*
      live: source stored link rules judge
      app: stored source link live read.* derive.* rules.* health judge diagnosis explain replay fleet report.* redact
      cli: source link live read.* rules.* judge diagnosis explain replay fleet report.* app redact
      """;

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.holdfast");

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "io.holdfast." + layer + "..").toArray(String[]::new);
  }

  private static String packageOf(JavaClass type) {
    return type.getBaseComponentType()
        .getPackageName()
        .replaceFirst("^io\\.holdfast\\.", "")
        .replace("report.templates", "report.html");
  }

  @Test
  void aPackageUsesOnlyWhatTheTableAllows() {
    Map<String, String> allowed = new HashMap<>();
    for (String row : USES.lines().toList()) {
      String[] cells = row.split(":", -1);
      String names =
          cells[0] + cells[1] + (MODEL.contains(cells[0]) ? "" : " " + String.join(" ", MODEL));
      allowed.put(cells[0], names.replace(".*", "(.[a-z]+)*").replace(' ', '|'));
    }
    Set<String> forbidden = new TreeSet<>();
    for (JavaClass user : CLASSES) {
      user.getDirectDependenciesFromSelf().stream()
          .map(Dependency::getTargetClass)
          .filter(used -> used.getBaseComponentType().getPackageName().startsWith("io.holdfast."))
          .filter(used -> !packageOf(used).matches(allowed.getOrDefault(packageOf(user), "")))
          .forEach(used -> forbidden.add(user.getName() + " uses " + used.getName()));
    }
    assertEquals(Set.of(), forbidden);
  }

  @Test
  void aPackageIsDescribedAndHasAtMostThirtyFiles() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      Map<Path, Long> sizes =
          files
              .filter(Files::isRegularFile)
              .collect(Collectors.groupingBy(Path::getParent, Collectors.counting()));
      assertEquals(
          List.of(),
          sizes.keySet().stream()
              .filter(
                  folder ->
                      sizes.get(folder) > 30 || !Files.exists(folder.resolve("package-info.java")))
              .sorted()
              .toList());
    }
  }

  @Test
  void onlyMainHandlesLackOfMemory() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertEquals(
            file.endsWith("Main.java"),
            Files.readString(file).contains("OutOfMemoryError"),
            file.toString());
      }
    }
  }

  @Test
  void theCoreDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                List.of(
                    "evidence",
                    "knowledge",
                    "recording",
                    "derive",
                    "health",
                    "judge",
                    "explain",
                    "replay",
                    "fleet",
                    "redact")))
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
                "is System, but for arraycopy and gc",
                access ->
                    access.getTargetOwner().isEquivalentTo(System.class)
                        && !access.getName().matches("arraycopy|gc")))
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
