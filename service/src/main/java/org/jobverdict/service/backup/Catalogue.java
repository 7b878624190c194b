package org.jobverdict.service.backup;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.database.Migrations;

/** What the schema holds, asked of PostgreSQL, so that no table can be forgotten. */
final class Catalogue {
  static final String SCHEMA = "(select oid from pg_namespace where nspname = current_schema())";

  private static final Pattern RANGE =
      Pattern.compile("FOR VALUES FROM \\('?(-?\\d+)'?\\) TO \\('?(-?\\d+)'?\\)");

  private final Connection connection;

  Catalogue(Connection connection) {
    this.connection = connection;
  }

  /** Those that are partitioned, or those that are not, by name. */
  List<String> tables(boolean partitioned) throws SQLException {
    return texts(
        "select relname from pg_class where relnamespace = %s and relkind::text = ? and not relispartition and relname <> ? order by 1"
            .formatted(SCHEMA),
        partitioned ? "p" : "r",
        Migrations.HISTORY);
  }

  /** The partitioned ones come first. */
  List<String> tables() throws SQLException {
    List<String> all = new ArrayList<>(tables(true));
    all.addAll(tables(false));
    return all;
  }

  Manifest.Table describe(String table) throws SQLException {
    List<String> columns =
        texts(
            "select attname from pg_attribute where attrelid = ?::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum",
            quoted(table));
    List<Manifest.Partition> partitions = new ArrayList<>();
    for (List<String> row :
        rows(
            "select relname, pg_get_expr(relpartbound, oid) from pg_inherits join pg_class on oid = inhrelid where inhparent = ?::regclass order by 1",
            quoted(table))) {
      Matcher range = RANGE.matcher(String.valueOf(row.get(1)));
      if (!range.matches()) {
        throw new BackupException(
            "The partition %s is no range of numbers, and could not be restored."
                .formatted(row.get(0)));
      }
      partitions.add(
          new Manifest.Partition(
              row.get(0), Long.parseLong(range.group(1)), Long.parseLong(range.group(2))));
    }
    return new Manifest.Table(table, columns, partitions);
  }

  /** The last value of each that has given one. */
  Map<String, Long> sequenceValues() throws SQLException {
    Map<String, Long> values = new TreeMap<>();
    for (List<String> row :
        rows(
            "select sequencename, last_value from pg_sequences where schemaname = current_schema() and last_value is not null")) {
      values.put(row.get(0), Long.valueOf(row.get(1)));
    }
    return values;
  }

  /** Does nothing if there is no such sequence. */
  void setSequence(String name, long value) throws SQLException {
    rows(
        "select setval(oid, ?::bigint) from pg_class where relnamespace = %s and relkind = 'S' and relname = ?"
            .formatted(SCHEMA),
        Long.toString(value),
        name);
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  List<String> texts(String query, String... values) throws SQLException {
    return rows(query, values).stream().map(row -> row.get(0)).toList();
  }

  List<List<String>> rows(String query, String... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      List<List<String>> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row);
        }
      }
      return rows;
    }
  }

  static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quoted(List<String> names) {
    return names.stream().map(Catalogue::quoted).collect(joining(", "));
  }
}
