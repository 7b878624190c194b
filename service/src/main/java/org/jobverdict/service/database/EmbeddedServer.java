package org.jobverdict.service.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A real PostgreSQL in the data directory, which only this service can log in to. */
final class EmbeddedServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServer.class);
  private static final String USER = "jobverdict";
  private static final String LOOPBACK = "127.0.0.1";
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);
  private static final long MAX_LOG_BYTES = 10 << 20;

  private final DataFolder folder;
  private final Programs programs;
  private final Address address;
  private final int connections;
  private final Thread watchdog = new Thread(this::keepAlive, "postgres-watchdog");
  private Process server;

  private EmbeddedServer(DataFolder folder, int connections)
      throws IOException, InterruptedException {
    this.folder = folder;
    this.connections = connections;
    requireSameMajor(folder);
    stopAll(folder);
    programs = Programs.unpack(folder);
    if (!Files.exists(folder.data())) {
      initialize(folder, programs);
    }
    address = address(folder, freePort());
    server = launch();
    awaitReady();
    watchdog.setDaemon(true);
    watchdog.start();
  }

  /** Returns once the server takes connections, however long it needs to replay its log. */
  static EmbeddedServer start(Path dataDir, int connections) throws InterruptedException {
    try {
      DataFolder folder = DataFolder.lock(dataDir);
      try {
        return new EmbeddedServer(folder, connections);
      } catch (IOException | InterruptedException | RuntimeException e) {
        stopAll(folder);
        folder.close();
        throw e;
      }
    } catch (IOException e) {
      throw unusable(dataDir, e);
    }
  }

  /** The server that another process runs; null if the caller should {@link #start} one. */
  static @Nullable Address find(Path dataDir, boolean mayCreate) {
    try {
      DataFolder folder = DataFolder.inUse(dataDir);
      if (folder != null) {
        return running(folder);
      }
      if (!DataFolder.hasDatabase(dataDir)) {
        if (!mayCreate) {
          throw new UnusableDatabaseException(
              "There is no database in %s; name the service's with --data-dir or --config."
                  .formatted(dataDir));
        }
        DataFolder.requireOwn(dataDir);
      }
      return null;
    } catch (IOException e) {
      throw unusable(dataDir, e);
    }
  }

  private static Address running(DataFolder folder) throws IOException {
    List<String> lines =
        Files.exists(folder.pidFile()) ? Files.readAllLines(folder.pidFile()) : List.of();
    if (lines.size() < 8 || !lines.get(7).startsWith("ready")) {
      throw new UnusableDatabaseException(
          "The database in %s is starting or stopping; try again in a moment."
              .formatted(folder.path()));
    }
    return address(folder, Integer.parseInt(lines.get(3).strip()));
  }

  private static Address address(DataFolder folder, int port) throws IOException {
    return new Address(LOOPBACK, port, "postgres", USER, folder.password(), "disable", null);
  }

  private static UnusableDatabaseException unusable(Path dataDir, IOException failure) {
    return new UnusableDatabaseException(
        "The data directory %s cannot be used (%s); choose another with --data-dir."
            .formatted(dataDir, reason(failure)),
        failure);
  }

  /** Comes before unpacking, which deletes the programs that can read such data. */
  private static void requireSameMajor(DataFolder folder) throws IOException {
    Path file = folder.data().resolve("PG_VERSION");
    String major = Files.exists(file) ? Files.readString(file).strip() : Programs.MAJOR;
    if (!major.equals(Programs.MAJOR)) {
      throw new UnusableDatabaseException(
          ("The database in %s is of PostgreSQL %s, and this release of jobverdict has %s; run the"
                  + " release that made it, or restore that one's backup into a new data directory.")
              .formatted(folder.path(), major, Programs.MAJOR));
    }
  }

  Address address() {
    return address;
  }

  /** Builds the data under another name, so that what is called data is never half made. */
  private static void initialize(DataFolder folder, Programs programs)
      throws IOException, InterruptedException {
    folder.writeNewPassword();
    Path draft = folder.draft();
    Process initdb =
        programs.start(
            "initdb",
            "--pgdata=" + draft.getFileName(),
            "--username=" + USER,
            "--pwfile=" + folder.passwordFile().getFileName(),
            "--auth=scram-sha-256",
            "--set=shared_buffers=512MB",
            "--set=max_wal_size=4GB",
            "--set=work_mem=16MB",
            "--locale=C",
            "--encoding=UTF8");
    if (initdb.waitFor() != 0) {
      throw failure(folder);
    }
    folder.publish(draft, folder.data());
  }

  private Process launch() throws IOException {
    forgetDeadServer();
    if (Files.exists(folder.log()) && Files.size(folder.log()) > MAX_LOG_BYTES) {
      Files.move(folder.log(), Path.of(folder.log() + ".old"), StandardCopyOption.REPLACE_EXISTING);
    }
    return programs.start(
        "postgres",
        "-D",
        folder.data().toString(),
        "--port=" + address.port(),
        "--listen_addresses=" + LOOPBACK,
        "--unix_socket_directories=",
        "--fsync=on",
        "--synchronous_commit=on",
        "--max_connections=" + (connections + 30),
        "--timezone=UTC",
        "--log_checkpoints=off");
  }

  /** PostgreSQL would take a zombie, or any process that got the old number, for a live server. */
  private void forgetDeadServer() throws IOException {
    Path pidFile = folder.pidFile();
    if (!Files.exists(pidFile)) {
      return;
    }
    String pid = new String(Files.readAllBytes(pidFile), UTF_8).lines().findFirst().orElse("");
    boolean live =
        pid.matches("-?\\d{1,10}")
            && ProcessHandle.of(Math.abs(Long.parseLong(pid)))
                .flatMap(process -> process.info().command())
                .filter(command -> command.contains("postgres"))
                .isPresent();
    if (!live) {
      Files.delete(pidFile);
    }
  }

  private void awaitReady() throws IOException, InterruptedException {
    while (server.isAlive()) {
      try {
        address.jdbc(10).getConnection().close();
        return;
      } catch (SQLException e) {
        if (!Outages.isOutage(e)) {
          throw new UnusableDatabaseException(
              "The embedded PostgreSQL refuses the password in %s; put the right one back, or restore a backup into a new data directory."
                  .formatted(folder.passwordFile()),
              e);
        }
        Thread.sleep(50);
      }
    }
    throw failure(folder);
  }

  private void keepAlive() {
    try {
      for (boolean told = false; true; ) {
        told &= server.waitFor(30, TimeUnit.SECONDS);
        server.waitFor();
        if (!told) {
          LOG.warn("The embedded PostgreSQL has stopped and is restarted; see {}.", folder.log());
          told = true;
        }
        Thread.sleep(1000);
        stopAll(folder);
        try {
          server = launch();
        } catch (IOException e) {
          LOG.error("The embedded PostgreSQL cannot be restarted: {}.", reason(e));
          Thread.sleep(30_000);
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Stops a server with its sessions, be it this one or one that a killed service left behind. */
  private static void stopAll(DataFolder folder) throws InterruptedException {
    long started = System.nanoTime();
    Set<ProcessHandle> asked = new HashSet<>();
    for (List<ProcessHandle> left = Programs.running(folder);
        !left.isEmpty();
        left = Programs.running(folder)) {
      if (System.nanoTime() - started > STOP_PATIENCE.toNanos()) {
        left.forEach(ProcessHandle::destroyForcibly);
      } else {
        left.stream().filter(asked::add).forEach(ProcessHandle::destroy);
      }
      Thread.sleep(50);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static UnusableDatabaseException failure(DataFolder folder) throws IOException {
    String last =
        new String(Files.readAllBytes(folder.log()), UTF_8)
            .lines()
            .filter(line -> line.matches(".*(FATAL|PANIC|error|unshare|setsid).*"))
            .reduce((earlier, later) -> later)
            .orElse("no reason given");
    return new UnusableDatabaseException(
        last.contains("unshare failed")
            ? "PostgreSQL cannot run as root here, as user namespaces are forbidden; run jobverdict"
                + " as an ordinary user, or set JOBVERDICT_DATABASE_URL."
            : "The embedded PostgreSQL did not start (%s); see %s."
                .formatted(last.replaceFirst(".*(FATAL|PANIC): +", ""), folder.log()));
  }

  private static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileAlreadyExistsException
        ? failure.getMessage() + " is not a folder"
        : String.valueOf(failure.getMessage());
  }

  @Override
  public void close() throws IOException {
    try (folder) {
      watchdog.interrupt();
      watchdog.join();
      stopAll(folder);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
