package org.philog.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds each module to the ones that it may use, and each heavy library to its one module. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test/org/"))
          .importPackages("org.philog");

  /** Drools generates this package and those below it from the built-in policies. */
  private static final String GENERATED = "org.philog.policy.compiled";

  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("ir", List.of()),
          Map.entry("frontend", List.of("ir")),
          Map.entry("proof", List.of("ir")),
          Map.entry("engine", List.of()),
          Map.entry("rules", List.of()),
          Map.entry("extractor", List.of("ir", "engine", "rules")),
          Map.entry("analysis", List.of("ir", "frontend", "engine", "rules", "extractor")),
          Map.entry("transforms", List.of("ir", "proof", "rules", "analysis")),
          Map.entry("lsp", List.of("ir", "frontend", "engine", "rules", "extractor", "analysis")),
          Map.entry("policy", List.of("ir", "frontend", "analysis", "transforms")),
          Map.entry("spark", List.of("ir", "frontend", "engine", "analysis")),
          Map.entry(
              "cli",
              List.of(
                  "ir",
                  "frontend",
                  "proof",
                  "engine",
                  "rules",
                  "extractor",
                  "analysis",
                  "transforms",
                  "policy",
                  "lsp")));

  private static String packagesOf(String module) {
    // The facts that policies import, in org.philog.policy itself, are built with the passes.
    return "org.philog." + module + (module.equals("policy") ? ".*.." : "..");
  }

  @Test
  void everyClassIsInAKnownModule() {
    String[] known = MAY_USE.keySet().stream().map(m -> packagesOf(m)).toArray(String[]::new);
    classes()
        .should()
        .resideInAnyPackage(known)
        .orShould()
        .resideInAPackage("org.philog.policy")
        .check(PRODUCT);
  }

  @Test
  void modulesUseOnlyWhatTheyMay() {
    MAY_USE.forEach(
        (module, allowed) -> {
          String[] others =
              MAY_USE.keySet().stream()
                  .filter(other -> !other.equals(module) && !allowed.contains(other))
                  .map(ArchitectureTest::packagesOf)
                  .toArray(String[]::new);
          noClasses()
              .that()
              .resideInAPackage(packagesOf(module))
              // ModuleLoader has a name among those of ir, and lives in frontend.
              .and()
              .resideOutsideOfPackage("org.philog.ir.input")
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage(others)
              .check(PRODUCT);
        });
  }

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("org.philog.(**)")
        .should()
        .beFreeOfCycles()
        .check(PRODUCT.that(resideOutsideOfPackage(GENERATED + "..")));
  }

  @Test
  void librariesStayInTheirModules() {
    confine(List.of("policy"), "org.drools..", "org.kie..");
    confine(List.of("cli", "spark"), "picocli..");
    confine(List.of("lsp"), "org.eclipse.lsp4j..", "com.google.gson..");
    confine(List.of("spark"), "org.apache.spark..", "org.apache.hadoop..", "scala..");
  }

  private static void confine(List<String> modules, String... library) {
    noClasses()
        .that()
        .resideOutsideOfPackages(modules.stream().map(m -> packagesOf(m)).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library)
        .check(PRODUCT);
  }

  @Test
  void everyPackageIsNullMarked() {
    List<String> unmarked =
        PRODUCT.stream()
            .map(JavaClass::getPackage)
            .filter(each -> !each.getName().startsWith(GENERATED))
            .filter(each -> !each.isAnnotatedWith(NullMarked.class))
            .map(each -> each.getName())
            .distinct()
            .toList();
    assertThat(unmarked).isEmpty();
  }
}
