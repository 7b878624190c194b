package org.jobverdict.service.backup;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.FlywayException;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.CommandDatabase;
import org.jobverdict.service.database.DatabaseSettings;
import org.jobverdict.service.database.Migrations;
import org.jobverdict.service.database.RestoreLock;
import org.jobverdict.service.serve.Configuration;
import org.springframework.core.env.Environment;

/**
 * Replaces the database by a backup, in one transaction: the tables are made as the backup's
 * release had them, loaded, and then migrated like any older database.
 */
public final class Restore {
  /** Each release's built-in rules make one version, so any further one is the site's. */
  private static final String HAS_DATA =
      """
      select 'jobs' where exists (select from job)
      union all select 'incidents' where exists (select from incident)
      union all select 'rules of its own' where (select count(*) from rule_set) > (select count(*) from built_in_rules)
      union all select 'nodes' where exists (select from node)
      union all select 'series' where exists (select from series_hour union all select from series_inbox)
      """;

  private static final String TABLES_AND_VIEWS =
      "select relname from pg_class where relnamespace = %s and relkind in ('r', 'p', 'v', 'm', 'f') and not relispartition order by 1"
          .formatted(Catalogue.SCHEMA);

  private static final String ADMINS =
      "select name from login where role = 'admin' union all select name from token where role = 'admin'";

  private final Environment configuration;
  private final String release;
  private final boolean replace;

  /**
   * How it went.
   *
   * @param passedOver tables in the backup that are not jobverdict's
   * @param services how many instances stood aside for it
   * @param servicesBack whether they all serve again
   */
  public record Restored(
      Contents contents,
      List<String> passedOver,
      boolean actionsStopped,
      boolean hasAdmin,
      long services,
      boolean servicesBack) {}

  /** A database that holds data is refused, unless it is to be replaced. */
  public Restore(Map<String, String> flags, String release, boolean replace) {
    this.configuration = Configuration.read(flags);
    this.release = release;
    this.replace = replace;
    // Whoever rehearses a restore in a scratch folder must not lose the site's database by it.
    if (replace
        && flags.containsKey("jobverdict.data-dir")
        && DatabaseSettings.of(configuration).databaseUrl() != null) {
      throw new BackupException(
          "The settings name an external database, which --data-dir does not change. Leave the flag"
              + " out to replace that one, or set JOBVERDICT_DATABASE_URL='' to use the directory.");
    }
  }

  /** A file is first read through, so that a damaged one interrupts no service. */
  public Restored read(Path file) throws IOException, InterruptedException {
    if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        BackupReader reader = new BackupReader(in);
        for (Manifest.Table table : reader.manifest().tables()) {
          reader.rows(table, OutputStream.nullOutputStream());
        }
        reader.finish();
      }
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    }
  }

  /** Leaves the stream open. */
  public Restored read(InputStream in) throws IOException, InterruptedException {
    BackupReader reader = new BackupReader(in);
    if (isNewer(reader.manifest().release())) {
      throw newer(reader.manifest());
    }
    // Whatever fails, closing the connection undoes the transaction and gives up the lock.
    try (CommandDatabase database = CommandDatabase.open(configuration, true);
        Connection connection = database.connect()) {
      requireFit(database.place(), connection, reader.manifest());
      RestoreLock lock = RestoreLock.take(connection);
      // The service may have stored something before it stopped.
      requireFit(database.place(), connection, reader.manifest());
      return restore(database.place(), connection, reader, lock);
    } catch (SQLException | FlywayException e) {
      reader.requireUndamaged();
      throw BackupException.ofDatabase("The database failed (%s); nothing was restored.", e);
    }
  }

  private static Restored restore(
      String place, Connection connection, BackupReader reader, RestoreLock lock)
      throws SQLException, IOException, InterruptedException {
    Manifest manifest = reader.manifest();
    Catalogue catalogue = new Catalogue(connection);
    Migrations migrations = Migrations.within(connection);
    connection.setAutoCommit(false);
    // Somebody's open session in psql must not keep the service waiting for ever.
    catalogue.execute("set local lock_timeout = '30s'");
    List<String> own = new ArrayList<>(catalogue.texts(TABLES_AND_VIEWS));
    migrations.startAfresh(manifest.schema());
    Map<String, Long> rows = new Loader(connection, reader).load();
    migrations.finish();
    own.removeAll(catalogue.texts(TABLES_AND_VIEWS));
    if (!own.isEmpty()) {
      throw new BackupException(
          "The database also holds %s, which a restore would drop; move them to another schema first."
              .formatted(String.join(", ", own)));
    }
    boolean actionsStopped = Aftermath.settle(catalogue, manifest.created());
    catalogue.execute("analyze " + Catalogue.quoted(catalogue.tables()));
    connection.commit();
    connection.setAutoCommit(true);
    return new Restored(
        new Contents(place, manifest.created(), rows),
        manifest.tables().stream()
            .map(Manifest.Table::name)
            .filter(table -> !rows.containsKey(table))
            .toList(),
        actionsStopped,
        !catalogue.texts(ADMINS).isEmpty(),
        lock.instances(),
        lock.release());
  }

  private void requireFit(String place, Connection connection, Manifest manifest)
      throws SQLException {
    Catalogue catalogue = new Catalogue(connection);
    Migrations migrations = Migrations.within(connection);
    boolean ours = migrations.version() != null;
    if (!migrations.knows(manifest.schema())) {
      throw newer(manifest);
    }
    List<String> tables = catalogue.tables();
    if (!ours && !tables.isEmpty()) {
      throw new BackupException(
          "The database has another program's tables; jobverdict needs a database of its own.");
    }
    List<String> held =
        replace || !tables.contains("incident") ? List.of() : catalogue.texts(HAS_DATA);
    if (!held.isEmpty()) {
      throw new BackupException(
          "The database %s holds %s; restore into a new one, or give --replace to lose all that it holds."
              .formatted(place, String.join(" and ", held)));
    }
  }

  private boolean isNewer(String other) {
    try {
      return Version.parse(other).compareTo(Version.parse(release)) > 0;
    } catch (IllegalArgumentException e) {
      throw BackupException.damaged("it names no release");
    }
  }

  private BackupException newer(Manifest manifest) {
    return new BackupException(
        "The backup is from a newer release of jobverdict (%s) than this one (%s); restore it with that one."
            .formatted(BadRecordException.quote(manifest.release()), release));
  }
}
