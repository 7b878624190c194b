package org.jobverdict.service.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.RuleTestResult;
import org.jobverdict.rules.RuleTests;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What each release wrote must keep working. The README beside the fixtures tells more. */
class EarlierReleasesTest {
  private static final Path RELEASES = Path.of("src/test/resources/releases");

  static final Path FIRST_BACKUP = RELEASES.resolve("0.1.0/database.backup");

  static List<Path> releases() throws IOException {
    try (Stream<Path> all = Files.list(RELEASES)) {
      return all.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsDatabaseGivesAllThatItGaveThen(Path release) throws Exception {
    JsonNode then = Api.JSON.readTree(release.resolve("answers.json"));
    SiteDatabase database = SiteDatabase.create();
    new Restore(database.flags(), BackupTest.RELEASE, false)
        .read(release.resolve("database.backup"));

    try (TestService service =
        database.serve(
            "jobverdict.series.raw-retention=36500d",
            "jobverdict.series.fine-retention=36500d",
            "jobverdict.snapshots.retention=36500d")) {
      Api api = new Api(service.url(), then.required("token").asString());
      assertThat(then.required("answers")).isNotEmpty();
      for (Map.Entry<String, JsonNode> answer : then.get("answers").properties()) {
        JsonNode now = api.get(answer.getKey()).is(200).json();
        assertThat(covers(now, answer.getValue()))
            .as("%s gave%n%s%nand now gives%n%s", answer.getKey(), answer.getValue(), now)
            .isTrue();
      }
      assertThat(api.get("/rule-sets/active/tests").is(200).json().required("failed").asInt())
          .isZero();
      // Every stored record is read and judged, by the rules that are stored too.
      JsonNode backtest = api.post("/rule-sets/active/backtest", "").is(200).json();
      assertThat(List.of(backtest.required("jobs").asString()))
          .isEqualTo(database.texts("select count(*) from job"));
      // New rows get ids that no old one has.
      api.as("portal", "").get("/clusters").is(200);
    }
  }

  /** A later release may add fields and items, but neither drop nor change one. */
  private static boolean covers(JsonNode now, JsonNode then) {
    if (then.isObject()) {
      return then.propertyStream()
          .allMatch(field -> covers(now.path(field.getKey()), field.getValue()));
    }
    if (then.isArray() && now.isArray()) {
      int found = 0;
      for (JsonNode item : now) {
        found += found < then.size() && covers(item, then.get(found)) ? 1 : 0;
      }
      return found == then.size();
    }
    return then.equals(now);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsRulesCompileAndPassTheirTests(Path release) throws Exception {
    Map<String, String> texts = new HashMap<>();
    try (var tar =
        new TarArchiveInputStream(
            new GZIPInputStream(Files.newInputStream(release.resolve("rules.tar.gz"))))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isDirectory()) {
          texts.put(
              entry.getName().replaceFirst("^\\./", ""), new String(tar.readAllBytes(), UTF_8));
        }
      }
    }
    RuleFiles files = RuleFiles.of(texts);

    assertThat(RuleTests.run(files, RuleSet.compile(files)))
        .hasSizeGreaterThan(files.tests().size())
        .allMatch(RuleTestResult::passed);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsMigrationsHaveNotChanged(Path release) throws Exception {
    List<String> lines = Files.readAllLines(release.resolve("migrations.sha256"));
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      String[] parts = line.split(" +", 2);
      byte[] text = Files.readAllBytes(Path.of("src/main/resources/db/migration", parts[1]));
      assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text)))
          .as("%s is released; add a new migration instead", parts[1])
          .isEqualTo(parts[0]);
    }
  }
}
