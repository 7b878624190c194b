package org.jobverdict.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.jobverdict");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("facts")
        .definedBy("org.jobverdict.facts..")
        .layer("rules")
        .definedBy("org.jobverdict.rules..")
        .layer("sample")
        .definedBy("org.jobverdict.sample..")
        .layer("service")
        .definedBy("org.jobverdict.service..")
        .layer("console")
        .definedBy("org.jobverdict.console..")
        .layer("cli")
        .definedBy("org.jobverdict.cli..")
        .whereLayer("facts")
        .mayNotAccessAnyLayer()
        .whereLayer("rules")
        .mayOnlyAccessLayers("facts")
        .whereLayer("service")
        .mayOnlyAccessLayers("facts", "rules")
        .whereLayer("console")
        .mayOnlyAccessLayers("facts", "rules", "sample", "service")
        .whereLayer("sample")
        .mayOnlyAccessLayers("facts")
        .check(PRODUCT);
  }

  @Test
  void onlyRulesUsesDrools() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.jobverdict.rules..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.drools..", "org.kie..", "org.mvel2..")
        .check(PRODUCT);
  }

  @Test
  void readingAndJudgingNeedNoFrameworkOrDatabase() {
    noClasses()
        .that()
        .resideInAnyPackage("org.jobverdict.facts..", "org.jobverdict.rules..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.springframework..", "reactor..", "io.r2dbc..", "java.sql..", "javax.sql..")
        .check(PRODUCT);
  }

  /** The other commands run without the service's libraries. */
  @Test
  void onlyTheServicesCommandsUseIt() {
    noClasses()
        .that()
        .resideInAPackage("org.jobverdict.cli..")
        .and()
        .doNotBelongToAnyOf(
            ServeCommand.class, DoctorCommand.class, BackupCommand.class, RestoreCommand.class)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.jobverdict.service..", "org.jobverdict.console..")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.jobverdict.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
