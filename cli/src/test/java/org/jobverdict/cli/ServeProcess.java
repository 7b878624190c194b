package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.console.Console;

/** {@code serve} in a JVM of its own. Closing it ends all that it started, orphans included. */
public final class ServeProcess implements AutoCloseable {
  public static final String TOKEN = "test-admin-token";
  public static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Pattern READY = Pattern.compile("ready at (\\S+)\n");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Process process;
  private final Path out;
  private final Path err;
  private final Set<ProcessHandle> children = ConcurrentHashMap.newKeySet();

  /** The prefix, such as setpriv, must replace itself with the JVM. */
  ServeProcess(
      Path dir,
      List<String> prefix,
      List<Path> classPath,
      Map<String, String> variables,
      Object... flags)
      throws IOException {
    this(List.of("serve", "--port=0"), dir, prefix, classPath, variables, flags);
  }

  private ServeProcess(
      List<String> words,
      Path dir,
      List<String> prefix,
      List<Path> classPath,
      Map<String, String> variables,
      Object... flags)
      throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:MetaspaceSize=256m",
            "-Xmx512m",
            "-cp",
            classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
            Main.class.getName()));
    command.addAll(words);
    Arrays.stream(flags).map(String::valueOf).forEach(command::add);
    out = Files.createTempFile(dir, "out", "");
    err = Files.createTempFile(dir, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("XDG_DATA_HOME", dir.toString());
    builder.environment().put("JOBVERDICT_ADMIN_TOKEN", TOKEN);
    builder.environment().putAll(variables);
    process = builder.start();
  }

  /** Its data directory is dir/jobverdict, unless a flag names another. */
  public static ServeProcess start(Path dir, Map<String, String> variables, Object... flags)
      throws IOException {
    return new ServeProcess(dir, List.of(), classPath(), variables, flags);
  }

  /** The other command that needs the service's libraries, run to its end. */
  static Run doctor(Path dir, Map<String, String> variables)
      throws IOException, InterruptedException {
    try (ServeProcess doctor =
        new ServeProcess(List.of("doctor"), dir, List.of(), classPath(), variables)) {
      return new Run(doctor.exitStatus(), doctor.out(), doctor.err());
    }
  }

  /** As the launcher lays it out: the service's libraries, then the command line. */
  public static List<Path> classPath() throws IOException {
    String libraries = Files.readString(Run.ROOT.resolve("admin-console/target/classpath.txt"));
    return Stream.concat(
            Stream.of(libraries.strip().split(File.pathSeparator)).map(Path::of),
            Stream.of(Console.class, Main.class, picocli.CommandLine.class)
                .map(
                    type ->
                        Path.of(
                            URI.create(
                                type.getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .toString()))))
        .toList();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  public String err() throws IOException {
    return Files.readString(err);
  }

  /** Waits until it is ready. */
  public String url() throws IOException {
    if (!READY.matcher(out()).find()) {
      await().atMost(PATIENCE).until(() -> READY.matcher(out()).find() || !process.isAlive());
    }
    Matcher ready = READY.matcher(out());
    assertThat(ready.find()).as(err()).isTrue();
    return ready.group(1);
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return send("GET", path, "", TOKEN);
  }

  HttpResponse<String> post(String path, String body) throws IOException, InterruptedException {
    return send("POST", path, body, TOKEN);
  }

  HttpResponse<String> send(String method, String path, String body, String token)
      throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url() + path))
            .timeout(PATIENCE)
            .header("Authorization", "Bearer " + token)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** PostgreSQL's processes, the server first. */
  List<ProcessHandle> database() {
    List<ProcessHandle> now = process.descendants().toList();
    children.addAll(now);
    return now;
  }

  void signalDatabase(String signal) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "kill -" + signal + " \"$@\"", "sh"));
    database().forEach(each -> command.add(Long.toString(each.pid())));
    new ProcessBuilder(command).start().waitFor();
  }

  /** As kill -9 does. */
  public void kill() throws InterruptedException {
    database();
    process.destroyForcibly().waitFor();
  }

  /** As SIGTERM does. */
  public void stop() throws InterruptedException {
    database();
    process.destroy();
    exitStatus();
  }

  public int exitStatus() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    return process.exitValue();
  }

  /** Unlike isAlive, this does not count a zombie that nobody has reaped. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  @Override
  public void close() throws InterruptedException {
    try {
      stop();
    } finally {
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
