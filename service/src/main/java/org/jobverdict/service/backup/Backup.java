package org.jobverdict.service.backup;

import static org.jobverdict.service.backup.Catalogue.quoted;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.FlywayException;
import org.jobverdict.service.database.CommandDatabase;
import org.jobverdict.service.database.Migrations;
import org.jobverdict.service.database.RestoreLock;
import org.jobverdict.service.serve.Configuration;
import org.postgresql.copy.CopyOut;
import org.postgresql.jdbc.PgConnection;
import org.springframework.core.env.Environment;

/**
 * Copies every table as of one moment, while the service goes on. The database is not changed, so
 * one of an older release is saved as it is.
 */
public final class Backup {
  private final Environment configuration;
  private final String release;
  private final Clock clock;

  /** The flags are settings that outrank all others, as for the service. */
  public Backup(Map<String, String> flags, String release, Clock clock) {
    this.configuration = Configuration.read(flags);
    this.release = release;
    this.clock = clock;
  }

  /**
   * The file appears whole or not at all, and only its owner can read it.
   *
   * @throws FileAlreadyExistsException if it exists
   */
  public Contents write(Path file) throws IOException, InterruptedException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    Path folder = file.toAbsolutePath().resolveSibling(".");
    Path draft = Files.createTempFile(folder, ".jobverdict-", ".unfinished");
    draft.toFile().deleteOnExit();
    try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      Contents contents = write(Channels.newOutputStream(out));
      out.force(true);
      Files.move(draft, file);
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
      return contents;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Leaves the stream open. */
  public Contents write(OutputStream out) throws IOException, InterruptedException {
    try (CommandDatabase database = CommandDatabase.open(configuration, false);
        Connection connection = database.connect()) {
      if (!RestoreLock.share(connection)) {
        throw new BackupException("The database is being restored; try again after that.");
      }
      return write(database.place(), connection, out);
    } catch (SQLException | FlywayException e) {
      throw BackupException.ofDatabase("The database could not be read (%s).", e);
    }
  }

  private Contents write(String place, Connection connection, OutputStream out)
      throws SQLException, IOException {
    Catalogue catalogue = new Catalogue(connection);
    if (Migrations.within(connection).version() == null) {
      throw new BackupException("The database has no tables of jobverdict to back up.");
    }
    List<String> plain = catalogue.tables(false);
    List<String> partitioned = catalogue.tables(true);
    connection.setAutoCommit(false);
    // Locks come before the first query takes the snapshot, which a dropped partition would escape.
    catalogue.execute("set transaction isolation level repeatable read, read only");
    lock(catalogue, plain);
    Savepoint withoutPartitions = connection.setSavepoint();
    lock(catalogue, partitioned);

    Manifest manifest = describe(connection, catalogue);
    BackupWriter writer = new BackupWriter(out, manifest);
    Map<String, Long> rows = new HashMap<>();
    for (Manifest.Table table : manifest.tables()) {
      if (rows.size() == partitioned.size()) {
        // This frees their locks and keeps the snapshot, so partitions can come and go again.
        connection.rollback(withoutPartitions);
      }
      rows.put(table.name(), copy(connection, table, writer));
    }
    writer.finish();
    return new Contents(place, manifest.created(), rows);
  }

  private static void lock(Catalogue catalogue, List<String> tables) throws SQLException {
    if (!tables.isEmpty()) {
      catalogue.execute("lock table " + quoted(tables) + " in access share mode");
    }
  }

  private Manifest describe(Connection connection, Catalogue catalogue) throws SQLException {
    List<Manifest.Table> tables = new ArrayList<>();
    for (String table : catalogue.tables()) {
      tables.add(catalogue.describe(table));
    }
    // Sequences know no snapshot; read after it began, they are past every id in it.
    return new Manifest(
        release,
        String.valueOf(Migrations.within(connection).version()),
        clock.instant(),
        tables,
        catalogue.sequenceValues());
  }

  private static long copy(Connection connection, Manifest.Table table, BackupWriter writer)
      throws SQLException, IOException {
    CopyOut copy =
        connection
            .unwrap(PgConnection.class)
            .getCopyAPI()
            .copyOut(
                "copy (select %s from %s) to stdout"
                    .formatted(quoted(table.columns()), quoted(table.name())));
    for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
      writer.row(row);
    }
    return writer.endTable();
  }
}
