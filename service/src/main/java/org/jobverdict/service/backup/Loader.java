package org.jobverdict.service.backup;

import static org.jobverdict.service.backup.Catalogue.quoted;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.postgresql.copy.PGCopyOutputStream;
import org.postgresql.jdbc.PgConnection;

/**
 * Loads a backup's rows into new tables of its version, in the caller's transaction. A name from
 * the file is used only if the catalogue has it too, or, for a partition, if it is a plain one.
 */
final class Loader {
  /**
   * Statements that take away and put back what would hinder loading: foreign keys would dictate an
   * order, triggers would add to the sums a second time, and indexes are built faster afterwards.
   */
  private static final String HINDRANCES =
      """
      select format('alter table %s drop constraint %I', conrelid::regclass, conname),
        format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
      from pg_constraint where connamespace = $schema and contype = 'f' and conparentid = 0
      union all
      select format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
        format('alter table %s enable trigger %I', tgrelid::regclass, tgname)
      from pg_trigger join pg_class on pg_class.oid = tgrelid
      where relnamespace = $schema and not tgisinternal and tgenabled = 'O'
      union all
      select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
      from pg_index join pg_class on pg_class.oid = indrelid
      where relnamespace = $schema and relkind = 'r' and not relispartition and not indisunique and not indisexclusion
      """
          .replace("$schema", Catalogue.SCHEMA);

  private final Connection connection;
  private final Catalogue catalogue;
  private final BackupReader reader;

  Loader(Connection connection, BackupReader reader) {
    this.connection = connection;
    this.catalogue = new Catalogue(connection);
    this.reader = reader;
  }

  /** Gives the rows by table. Those that a site added to the database are passed over. */
  Map<String, Long> load() throws SQLException, IOException {
    List<String> tables = catalogue.tables();
    List<List<String>> hindrances = catalogue.rows(HINDRANCES);
    for (List<String> hindrance : hindrances) {
      catalogue.execute(hindrance.get(0));
    }
    // Migrations insert rows, which the backup has too.
    catalogue.execute("truncate " + quoted(tables) + " restart identity");
    Map<String, Long> rows = new HashMap<>();
    for (Manifest.Table table : reader.manifest().tables()) {
      if (!tables.contains(table.name())) {
        reader.rows(table, OutputStream.nullOutputStream());
      } else if (rows.put(table.name(), load(table)) != null) {
        throw BackupException.damaged("it has the table " + table.name() + " twice");
      }
    }
    reader.finish();
    for (String table : tables) {
      if (!rows.containsKey(table)) {
        throw BackupException.damaged("it lacks the table " + table);
      }
    }
    catalogue.execute("set local maintenance_work_mem = '256MB'");
    for (List<String> hindrance : hindrances) {
      catalogue.execute(hindrance.get(1));
    }
    for (Map.Entry<String, Long> sequence : reader.manifest().sequences().entrySet()) {
      catalogue.setSequence(sequence.getKey(), sequence.getValue());
    }
    return rows;
  }

  private long load(Manifest.Table table) throws SQLException, IOException {
    if (!Set.copyOf(catalogue.describe(table.name()).columns())
        .equals(Set.copyOf(table.columns()))) {
      throw BackupException.damaged("its table " + table.name() + " has other columns");
    }
    for (Manifest.Partition partition : table.partitions()) {
      create(table, partition);
    }
    // Frozen rows need no vacuum before indexes alone can answer a query.
    String options = catalogue.tables(true).contains(table.name()) ? "" : "(freeze)";
    PGCopyOutputStream copy =
        new PGCopyOutputStream(
            connection
                .unwrap(PgConnection.class)
                .getCopyAPI()
                .copyIn(
                    "copy %s (%s) from stdin %s"
                        .formatted(quoted(table.name()), quoted(table.columns()), options)));
    try {
      long rows = reader.rows(table, copy);
      if (copy.endCopy() != rows) {
        throw BackupException.damaged("not every line of " + table.name() + " is a row");
      }
      return rows;
    } catch (IOException e) {
      if (e.getCause() instanceof SQLException refused) {
        throw refused;
      }
      throw e;
    }
  }

  private void create(Manifest.Table table, Manifest.Partition partition) throws SQLException {
    if (!partition.name().matches(Pattern.quote(table.name()) + "_\\w{1,30}")) {
      throw BackupException.damaged(
          BadRecordException.quote(partition.name()) + " cannot name a partition");
    }
    catalogue.execute(
        "create table %s partition of %s for values from (%s) to (%s)"
            .formatted(
                quoted(partition.name()), quoted(table.name()), partition.from(), partition.to()));
  }
}
