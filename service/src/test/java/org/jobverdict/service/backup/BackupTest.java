package org.jobverdict.service.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jobverdict.service.database.Migrations;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No service runs on these databases, so their rows can be compared. */
class BackupTest {
  static final String RELEASE = "99.0.0";

  private static SiteDatabase site;
  private static byte[] backup;

  @TempDir Path dir;

  @BeforeAll
  static void backUpASite() throws Exception {
    site = SiteDatabase.filled();
    site.execute(
        """
        insert into attribute values ('alpha', 'user', 'u1', 'odd', E'tab\\t \\\\. line\\n\\\\.\\n\\r \\\\N é 😀' || repeat('x', 200000));
        update job set waste_core_hours = 0.1::float8 + 0.2, left_at = 'infinity' where outcome = 'inefficient'
        """);
    backup = backUp(site);
  }

  private static Backup backupOf(SiteDatabase database) {
    return new Backup(database.flags(), RELEASE, Clock.systemUTC());
  }

  private static byte[] backUp(SiteDatabase database) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    backupOf(database).write(out);
    return out.toByteArray();
  }

  private static Restore.Restored restore(SiteDatabase database, byte[] file, boolean replace)
      throws Exception {
    return new Restore(database.flags(), RELEASE, replace).read(new ByteArrayInputStream(file));
  }

  /** Less the tables that note the restore itself. */
  private static Map<String, List<String>> rows(SiteDatabase database) throws SQLException {
    Map<String, List<String>> rows = database.rows();
    rows.remove("audit");
    rows.put("cluster", database.texts("select to_jsonb(cluster) - 'last_verdict' from cluster"));
    return rows;
  }

  @Test
  void everyRowSequenceAndDefinitionComesBackAndSumsAreNotDoubled() throws Exception {
    SiteDatabase copy = SiteDatabase.create();
    SiteDatabase migrated = SiteDatabase.create();
    try (Connection connection = migrated.connect()) {
      Migrations.within(connection).finish();
    }

    restore(copy, backup, false);

    assertThat(rows(copy)).isEqualTo(rows(site));
    assertThat(copy.definitions()).containsAll(migrated.definitions());
    assertThat(copy.rows().get("audit")).containsAll(site.rows().get("audit"));
    String sequences =
        "select (sequencename, last_value)::text from pg_sequences where sequencename <> 'audit_id_seq' order by 1";
    assertThat(copy.texts(sequences)).isEqualTo(site.texts(sequences));
    assertThat(copy.texts("select sum(jobs) from user_stat"))
        .isEqualTo(copy.texts("select count(month) from job"))
        .doesNotContain("0");
    assertThat(copy.texts("select count(*) from series_coarse")).doesNotContain("0");
  }

  @Test
  void aBackupIsOfOneMomentAndLetsPartitionsGoOnceItHasThem() throws Exception {
    SiteDatabase busy = SiteDatabase.filled();
    busy.execute(
        "insert into attribute select 'alpha', 'job', n, 'noise', md5(n::text) from generate_series(1, 20000) n");
    Map<String, List<String>> before = rows(busy);
    String partition = busy.texts("select tableoid::regclass from series_raw").get(0);
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          private boolean meddled;

          @Override
          public synchronized void write(byte[] bytes, int from, int length) {
            super.write(bytes, from, length);
            if (!meddled && size() > 100_000) {
              meddled = true;
              try {
                busy.execute("set lock_timeout = '5s'; delete from job; drop table " + partition);
              } catch (SQLException e) {
                throw new AssertionError(e);
              }
            }
          }
        };

    backupOf(busy).write(out);
    assertThat(busy.texts("select id from job")).isEmpty();
    restore(busy, out.toByteArray(), true);

    assertThat(rows(busy)).isEqualTo(before);
  }

  @Test
  void oldStateIsNotActedOn() throws Exception {
    SiteDatabase armed = SiteDatabase.filled();
    armed.execute(
        """
        update policy_version set policy = replace(policy, '"armed" : false', '"armed" : true');
        insert into episode values ('alpha', '1', now(), 'idle-gpus', '{}', true);
        insert into mail (key, template, cluster, state, queued) values
          ('w', 'warning', 'alpha', 'waiting', now()), ('c', 'cancellation', 'alpha', 'waiting', now());
        insert into console_session values ('x', 'boss', 'admin', null, null, now(), now());
        update scheduled_tasks set picked = true, picked_by = 'the dead'
        """);
    byte[] file = backUp(armed);
    armed.execute("update cluster set last_verdict = last_verdict + 1000");
    String seen = armed.texts("select max(last_verdict) from cluster").get(0);

    assertThat(restore(armed, file, true).actionsStopped()).isTrue();

    assertThat(armed.texts("select stopped from action_switch")).containsExactly("t");
    assertThat(armed.texts("select key from mail where state = 'waiting'"))
        .contains("c")
        .doesNotContain("w");
    assertThat(armed.texts("select distinct picked from scheduled_tasks")).containsExactly("f");
    assertThat(armed.texts("select job_id from episode union select name from console_session"))
        .isEmpty();
    assertThat(armed.texts("select name from cluster where last_verdict <= " + seen)).isEmpty();
  }

  @Test
  void aBackupOfOlderTablesIsMigratedAndASitesOwnTableIsPassedOver() throws Exception {
    SiteDatabase old = SiteDatabase.create();
    try (Connection connection = old.connect()) {
      Migrations.within(connection).startAfresh("15");
    }
    old.execute(
        "insert into cluster values ('old', 'UTC', 3); create table \"a\"\"b\" as select 1");
    byte[] file = backUp(old);
    assertThat(old.rows()).doesNotContainKey("digest");
    old.execute("drop table \"a\"\"b\"");

    assertThat(restore(old, file, false).passedOver()).containsExactly("a\"b");

    assertThat(old.texts("select name from cluster where known_since is not null"))
        .containsExactly("old");
    assertThat(old.definitions()).isSubsetOf(site.definitions()).anyMatch(d -> d.contains("words"));
  }

  static Stream<Arguments> badFiles() throws IOException {
    byte[] flipped = backup.clone();
    flipped[flipped.length / 2] ^= 0x10;
    byte[] noise = new byte[1000];
    new Random(1).nextBytes(noise);
    return Stream.of(
        Arguments.of("not a backup", new byte[0]),
        Arguments.of("not a backup", noise),
        Arguments.of("not a backup", edited(text -> "JobID|User\n1|u1\n")),
        Arguments.of("cut short", Arrays.copyOf(backup, backup.length / 2)),
        Arguments.of("cut short", Arrays.copyOf(backup, backup.length - 1)),
        Arguments.of("damaged", flipped),
        Arguments.of("fail their checksum", replaced("\tu1\t", "\tu9\t")),
        Arguments.of("goes on after", edited(text -> text + "more")),
        Arguments.of("manifest cannot be read", replaced("\"tables\":", "\"t\":")),
        Arguments.of("format of a newer release", replaced("format 1", "format 2")),
        Arguments.of("newer release", replaced(RELEASE, "99.1.0")),
        Arguments.of("newer release", replaced("\"schema\":\"", "\"schema\":\"9")),
        Arguments.of("lacks the table job", replaced("\"job\"", "\"job; drop table job\"")),
        Arguments.of("other columns", replaced("\"verdict\"", "\"verdict) from program 'x'\"")),
        Arguments.of("cannot name a partition", replaced("series_raw_", "x\\\"; --")));
  }

  private static byte[] replaced(String old, String next) throws IOException {
    return edited(text -> text.replace(old, next));
  }

  private static byte[] edited(UnaryOperator<String> edit) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(backup));
        OutputStream out = new GZIPOutputStream(file)) {
      out.write(edit.apply(new String(in.readAllBytes(), UTF_8)).getBytes(UTF_8));
    }
    return file.toByteArray();
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("badFiles")
  void aBadFileIsRefusedAndChangesNothing(String words, byte[] file) throws Exception {
    Map<String, List<String>> before = site.rows();
    assertThatThrownBy(() -> restore(site, file, true))
        .isInstanceOf(BackupException.class)
        .hasMessageContaining(words);
    assertThat(site.rows()).isEqualTo(before);
  }

  @Test
  void aDatabaseWithDataIsRefusedUntouched() throws Exception {
    Map<String, List<String>> before = site.rows();
    assertThatThrownBy(() -> restore(site, backup, false))
        .hasMessageContaining("holds jobs and incidents and rules of its own and nodes and series")
        .hasMessageContaining("--replace");
    assertThat(site.rows()).isEqualTo(before);
  }

  @Test
  void aDataDirectoryBesideAUrlReplacesNothing() throws Exception {
    Map<String, String> flags = new HashMap<>(site.flags());
    flags.put("jobverdict.data-dir", dir.toString());
    Map<String, List<String>> before = site.rows();

    assertThatThrownBy(
            () -> new Restore(flags, RELEASE, true).read(new ByteArrayInputStream(backup)))
        .hasMessageContaining("--data-dir");
    assertThatThrownBy(
            () -> new Restore(flags, RELEASE, false).read(new ByteArrayInputStream(backup)))
        .hasMessageStartingWith("The database at 127.0.0.1:");
    assertThat(site.rows()).isEqualTo(before);
  }

  @Test
  void aSitesOwnTablesAndViewsAreNeverDropped() throws Exception {
    SiteDatabase own = SiteDatabase.filled();
    own.execute("create table notes as select 1 as n; create view ids as select id from job");

    assertThatThrownBy(() -> restore(own, backup, true)).hasMessageContaining("ids, notes");
    assertThat(own.texts("select n from notes")).containsExactly("1");
  }

  @Test
  void anotherProgramsDatabaseIsNeitherReplacedNorBackedUp() throws Exception {
    SiteDatabase other = SiteDatabase.create();
    other.execute("create table wiki as select 'page' as title");
    assertThatThrownBy(() -> restore(other, backup, true)).hasMessageContaining("of its own");
    assertThatThrownBy(() -> backUp(other)).hasMessageContaining("no tables of jobverdict");
    assertThat(other.rows()).containsOnlyKeys("wiki");
  }

  /** A migration's number need not be the highest, as there are gaps. */
  @ParameterizedTest
  @ValueSource(strings = {"999", "18"})
  void aDatabaseOfANewerReleaseIsRefusedUntouched(String version) throws Exception {
    SiteDatabase newer = SiteDatabase.filled();
    newer.execute(
        "insert into flyway_schema_history values (999, '%s', 'new', 'SQL', 'new.sql', 1, 'x', now(), 1, true)"
            .formatted(version));
    Map<String, List<String>> before = newer.rows();

    assertThatThrownBy(newer::serve).hasMessageContaining("newer release");
    assertThatThrownBy(() -> backUp(newer)).hasMessageContaining("newer release");
    assertThatThrownBy(() -> restore(newer, backup, true)).hasMessageContaining("newer release");

    assertThat(newer.rows()).isEqualTo(before);
  }

  @Test
  void theFileIsPrivateAndNeverOverwrittenOrLeftHalfMade() throws Exception {
    Path file = dir.resolve("site.backup");
    assertThat(backupOf(site).write(file).jobs()).isPositive();
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThatThrownBy(() -> backupOf(site).write(file))
        .isInstanceOf(FileAlreadyExistsException.class);

    Backup ofNothing =
        new Backup(
            Map.of("jobverdict.database-url", "", "jobverdict.data-dir", dir + "/typo"),
            RELEASE,
            Clock.systemUTC());
    assertThatThrownBy(() -> ofNothing.write(dir.resolve("other.backup")))
        .hasMessageContaining("There is no database in");
    assertThat(dir.toFile().list()).containsExactly("site.backup");
  }
}
