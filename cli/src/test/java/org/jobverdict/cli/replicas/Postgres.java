package org.jobverdict.cli.replicas;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.UUID;
import org.jobverdict.cli.ServeProcess;

/**
 * A site's PostgreSQL, whose owner is no superuser. Its programs and the driver are taken from the
 * service's libraries.
 */
final class Postgres implements AutoCloseable {
  private final Disk disk;
  private final Path programs;
  private final Path log;
  private final Driver driver;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private Process server;

  Postgres(Path dir, Disk disk) throws IOException, InterruptedException, SQLException {
    Programs.require("command -v tar && command -v xz", "tar or xz is not installed");
    this.disk = disk;
    programs = Files.createDirectory(dir.resolve("postgres"));
    log = dir.resolve("postgres.log");
    ClassLoader libraries = libraries();
    driver = ServiceLoader.load(Driver.class, libraries).findFirst().orElseThrow();
    unpack(libraries);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Programs.run(
        command(
            "initdb",
            "--username=postgres",
            "--pwfile=" + Files.writeString(dir.resolve("password"), password),
            "--auth=scram-sha-256",
            "--locale=C",
            "--encoding=UTF8",
            // With small segments, the log meets a full disk as soon as the tables do.
            "--wal-segsize=1"));
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    keepRunning();
    try (Connection root = connect("postgres");
        Statement statement = root.createStatement()) {
      statement.execute("create role site login password '" + password + "'");
      statement.execute("create database site owner site");
    }
  }

  private static ClassLoader libraries() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (Path jar : ServeProcess.classPath()) {
      jars.add(jar.toUri().toURL());
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private void unpack(ClassLoader libraries) throws IOException, InterruptedException {
    String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
    Path archive = programs.resolve("postgres-linux-" + processor + ".txz");
    try (InputStream in = libraries.getResourceAsStream(archive.getFileName().toString())) {
      Files.copy(in, archive);
    }
    Programs.run(
        List.of("tar", "--no-same-owner", "-xJf", archive.toString(), "-C", programs.toString()));
  }

  /** PostgreSQL refuses to run as the namespace's root, and in a further one it is nobody. */
  private List<String> command(String program, String... arguments) {
    List<String> command =
        new ArrayList<>(
            disk.inside(
                "unshare",
                "-U",
                programs.resolve("bin").resolve(program).toString(),
                "-D",
                disk.path().resolve("data").toString()));
    command.addAll(List.of(arguments));
    return command;
  }

  String url() {
    return "postgresql://site:%s@127.0.0.1:%d/site?sslmode=disable".formatted(password, port);
  }

  /** Starts it whenever it is down, as a supervisor would, until it takes connections. */
  void keepRunning() {
    await()
        .atMost(ServeProcess.PATIENCE)
        .pollInterval(Duration.ofMillis(100))
        .pollInSameThread()
        .ignoreExceptionsInstanceOf(SQLException.class)
        .until(
            () -> {
              if (server == null || !server.isAlive()) {
                server = launch();
              }
              connect("postgres").close();
              return true;
            });
  }

  private Process launch() throws IOException {
    return new ProcessBuilder(
            command(
                "postgres",
                "--port=" + port,
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=",
                // No spare segments, and little to replay after a crash.
                "--wal_recycle=off",
                "--max_wal_size=32MB",
                "--log_checkpoints=off"))
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }

  /** As kill -9 of the server and all its sessions does. */
  void kill() {
    List<ProcessHandle> sessions = server.descendants().toList();
    server.destroyForcibly().onExit().join();
    sessions.forEach(ProcessHandle::destroyForcibly);
  }

  long timesOutOfSpace() throws IOException {
    return Files.readAllLines(log).stream()
        .filter(line -> line.contains("No space left on device"))
        .count();
  }

  /** The first column of each row, if the statement gives any. */
  List<String> sql(String text) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = connect("site");
        Statement statement = connection.createStatement()) {
      if (statement.execute(text)) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }

  private Connection connect(String user) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", user);
    login.setProperty("password", password);
    login.setProperty("sslmode", "disable");
    return driver.connect("jdbc:postgresql://127.0.0.1:" + port + "/" + user, login);
  }

  /** By SIGQUIT, which is quick and yet gives the shared memory back. */
  @Override
  public void close() {
    try {
      if (server != null && server.isAlive()) {
        Programs.signal("QUIT", server.toHandle());
        server.waitFor();
      }
    } catch (IOException | InterruptedException e) {
      kill();
    }
  }
}
