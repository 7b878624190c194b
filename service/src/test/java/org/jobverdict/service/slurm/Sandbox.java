package org.jobverdict.service.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.sources.Command;

/**
 * One real Slurm for all tests of a JVM: cluster "sandbox", with cn001 to cn003 in partition cpu
 * and gpu001 in partition gpu, two CPUs each. A test leaves no job running and no node down.
 */
public final class Sandbox {
  private static final List<String> HOOKS =
      List.of("Prolog", "Epilog", "PrologSlurmctld", "EpilogSlurmctld");
  private static final int PORTS = 7;

  private static Sandbox shared;

  private final Path script = script();
  private final Path dir;
  private final Map<String, String> exports = new HashMap<>();

  /** The profile plugin posts for every job, so it needs a listener when no test wants it. */
  private final HttpServer sink;

  /** Takes back a change to the cluster. */
  public interface Change extends AutoCloseable {
    @Override
    void close();
  }

  private Sandbox() throws IOException {
    dir = Files.createTempDirectory(Path.of("/tmp"), "slurm");
    Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxr-xr-x"));
    sink = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    sink.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    sink.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));

    StringBuilder local = new StringBuilder("AcctGatherProfileType=acct_gather_profile/influxdb\n");
    for (String hook : HOOKS) {
      Path folder = Files.createDirectory(dir.resolve(hook + ".d"));
      String each = "for f in " + folder + "/*; do [ ! -x \"$f\" ] || \"$f\" || exit; done\n";
      writeProgram(dir.resolve(hook), "#!/bin/sh\n" + each);
      local.append(hook).append('=').append(dir.resolve(hook)).append('\n');
    }
    Files.writeString(dir.resolve("local.conf"), local);
    writeProfile(sinkUrl(), "slurm", null, null);
    execute(Map.of("SLURM_SANDBOX_PORT", "" + freePorts()), "" + script, "start", "" + dir);
    for (String line : execute(Map.of(), "" + script, "env", "" + dir).lines().toList()) {
      String[] pair = line.substring("export ".length()).split("=", 2);
      exports.put(pair[0], pair[1]);
    }
  }

  /** Skips the test where Slurm is not installed, except in CI, where that is a failure. */
  public static synchronized Sandbox shared() {
    List.of("slurmctld", "slurmd", "slurmdbd", "slurmrestd", "mariadbd", "munged")
        .forEach(Daemon::require);
    if (shared == null) {
      try {
        shared = new Sandbox();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** Holds the configuration and, under log/, the logs. Jobs start in it. */
  public Path dir() {
    return dir;
  }

  /** What Slurm's commands need. */
  public Map<String, String> environment() {
    return Map.of("SLURM_CONF", exports.get("SLURM_CONF"));
  }

  /** The value of jobverdict.clusters.NAME.slurm.prefix that reaches this cluster. */
  public String prefix() {
    return "env SLURM_CONF=" + exports.get("SLURM_CONF");
  }

  public Path mungeSocket() {
    return dir.resolve("run/munge.sock");
  }

  public String restUrl() {
    return exports.get("SLURMRESTD_URL");
  }

  /** Who owns the cluster and its jobs. */
  public String user() {
    return exports.get("SLURMRESTD_USER");
  }

  public String restToken() {
    return exports.get("SLURMRESTD_TOKEN");
  }

  /** Runs a command of Slurm, which must succeed, and gives what it printed. */
  public String run(String... command) {
    return execute(environment(), command).strip();
  }

  /** Submits a batch job with these options of sbatch, and gives its id. */
  public String submit(String commands, String... options) {
    List<String> sbatch =
        new ArrayList<>(List.of("sbatch", "--parsable", "--chdir=" + dir, "--output=/dev/null"));
    sbatch.addAll(List.of(options));
    sbatch.add("--wrap=" + commands);
    return run(sbatch.toArray(String[]::new));
  }

  /** Whether the job has left the queue, its epilogs included. */
  public boolean ended(String id) {
    return !run("squeue", "--noheader", "--format=%A").lines().toList().contains(id);
  }

  /**
   * Has Slurm run a script, with its first line, for every job. Its exit status reaches Slurm.
   *
   * @param hook Prolog, Epilog, PrologSlurmctld or EpilogSlurmctld
   */
  public Change hook(String hook, String script) {
    Path file = dir.resolve(hook + ".d").resolve("hook" + System.nanoTime());
    writeProgram(file, script);
    return () -> file.toFile().delete();
  }

  /**
   * Points the InfluxDB profile plugin at a server, for jobs submitted with --profile=task.
   *
   * @param url such as http://127.0.0.1:8086, to which Slurm adds /write
   * @param user null, like the password, for none
   */
  public Change profileTo(String url, String database, String user, String password) {
    writeProfile(url, database, user, password);
    restartNodes();
    return () -> {
      writeProfile(sinkUrl(), "slurm", null, null);
      restartNodes();
    };
  }

  private void restartNodes() {
    execute(Map.of(), "" + script, "restart-nodes", "" + dir);
  }

  private String sinkUrl() {
    return "http://127.0.0.1:" + sink.getAddress().getPort();
  }

  private void writeProfile(String url, String database, String user, String password) {
    String login =
        user == null ? "" : "ProfileInfluxDBUser=" + user + "\nProfileInfluxDBPass=" + password;
    String settings =
        """
        ProfileInfluxDBHost=%s
        ProfileInfluxDBDatabase=%s
        ProfileInfluxDBRTPolicy=autogen
        ProfileInfluxDBDefault=None
        %s
        """;
    try {
      Files.writeString(dir.resolve("acct_gather.conf"), settings.formatted(url, database, login));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeProgram(Path file, String text) {
    try {
      Path draft = Files.writeString(Files.createTempFile(dir, "draft", ""), text);
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void stop() {
    execute(Map.of(), "" + script, "stop", "" + dir);
    sink.stop(0);
    execute(Map.of(), "rm", "-rf", "" + dir);
  }

  private static String execute(Map<String, String> environment, String... command) {
    try {
      Command.Result result =
          new Command(List.of(command), environment, Duration.ofMinutes(3), 1 << 24).run();
      assertThat(result.status()).as("%s: %s", List.of(command), result.complaint()).isZero();
      return result.text();
    } catch (Command.Failure e) {
      throw new AssertionError(command[0] + " " + e.getMessage(), e);
    }
  }

  private static Path script() {
    Path here = Path.of(".ci", "slurm-sandbox");
    return (Files.exists(here) ? here : Path.of("..").resolve(here)).toAbsolutePath();
  }

  /** Below the range from which the kernel hands out ports. */
  private static int freePorts() {
    while (true) {
      int first = ThreadLocalRandom.current().nextInt(17_000, 25_000);
      if (Stream.iterate(first, port -> port + 1).limit(PORTS).allMatch(Sandbox::free)) {
        return first;
      }
    }
  }

  private static boolean free(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException e) {
      return false;
    }
  }
}
