package org.jobverdict.service.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;
import org.jobverdict.service.TestService;
import org.jobverdict.service.database.Migrations;

/** A database as a site has it: external, with an owner who is no superuser. */
public record SiteDatabase(int port, String name, String user, String password) {
  /** An empty one, on the shared service's PostgreSQL. */
  public static SiteDatabase create() throws IOException, SQLException {
    SiteDatabase server = embeddedIn(TestService.shared().dataDir());
    String name = "site_" + UUID.randomUUID().toString().substring(0, 8);
    server.execute("create role " + name + " login password 'secret'");
    server.execute("create database " + name + " owner " + name);
    return new SiteDatabase(server.port, name, name, "secret");
  }

  /** A new one with all that the first release's fixture holds. */
  public static SiteDatabase filled() throws Exception {
    SiteDatabase database = create();
    new Restore(database.flags(), BackupTest.RELEASE, false).read(EarlierReleasesTest.FIRST_BACKUP);
    return database;
  }

  /** The one that a service is running in that directory. */
  private static SiteDatabase embeddedIn(Path dataDir) throws IOException {
    Path folder = dataDir.resolve("embedded-postgres");
    return new SiteDatabase(
        Integer.parseInt(Files.readAllLines(folder.resolve("data/postmaster.pid")).get(3)),
        "postgres",
        "jobverdict",
        Files.readString(folder.resolve("password")).strip());
  }

  Map<String, String> flags() {
    return Map.of("jobverdict.database-url", url());
  }

  public TestService serve(String... properties) {
    return TestService.start(ArrayUtils.add(properties, "jobverdict.database-url=" + url()));
  }

  private String url() {
    return "postgresql://%s:%s@127.0.0.1:%d/%s".formatted(user, password, port, name);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + name, user, password);
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = connect()) {
      new Catalogue(connection).execute(sql);
    }
  }

  public List<String> texts(String query) throws SQLException {
    try (Connection connection = connect()) {
      return new Catalogue(connection).texts(query);
    }
  }

  /** The rows of every table, as sorted texts. */
  public Map<String, List<String>> rows() throws SQLException {
    try (Connection connection = connect()) {
      Catalogue catalogue = new Catalogue(connection);
      Map<String, List<String>> rows = new TreeMap<>();
      for (String table :
          catalogue.texts("select tablename from pg_tables where schemaname = current_schema()")) {
        String row = table.equals(Migrations.HISTORY) ? "version" : "to_jsonb(each_row)::text";
        rows.put(
            table,
            catalogue.texts(
                "select %s from %s each_row order by 1".formatted(row, Catalogue.quoted(table))));
      }
      return rows;
    }
  }

  /** Every index, constraint and trigger. */
  List<String> definitions() throws SQLException {
    return texts(
        """
        select indexdef from pg_indexes where schemaname = 'public'
        union all select conname || pg_get_constraintdef(oid) from pg_constraint where connamespace = 'public'::regnamespace
        union all select pg_get_triggerdef(oid) || tgenabled::text from pg_trigger where not tgisinternal order by 1
        """);
  }
}
