package org.jobverdict.cli.replicas;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Stands in for Slurm's commands, with a steady supply of idle jobs, and counts the requests to
 * cancel them. A job runs on for a while after such a request, so that a replica which goes by
 * Slurm's word alone would send another.
 */
final class Slurm implements AutoCloseable {
  private static final int MOST_RUNNING = 8;
  private static final long AGE_SECONDS = 600;
  private static final long DYING_SECONDS = 3;

  /** By process id, before a poll of the jobs is answered. */
  final Gate polls = new Gate();

  /** By process id, before a request to cancel is answered, and after it has been counted. */
  final Gate cancellations = new Gate();

  /** The processes that have asked the controller about a job, as only cancelling does. */
  final Set<Long> lookers = ConcurrentHashMap.newKeySet();

  private final Listener listener;
  private final Path script;
  private final List<Job> jobs = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private boolean submitting = true;

  private static final class Job {
    final String id;
    final long start = now() - AGE_SECONDS;
    long end = Long.MAX_VALUE;

    Job(int id) {
      this.id = Integer.toString(id);
    }

    boolean running() {
      return now() < end;
    }

    String state() {
      return running() ? "RUNNING" : "CANCELLED";
    }
  }

  Slurm(Path dir) throws IOException, InterruptedException {
    Programs.require("command -v bash", "bash is not installed");
    listener = new Listener(this::talk);
    script =
        Files.writeString(
            dir.resolve("slurm"),
            "exec 3<>/dev/tcp/127.0.0.1/%d && echo \"$PPID $*\" >&3 && exec cat <&3\n"
                .formatted(listener.port()));
  }

  /** For a service that runs in the same folder. */
  String prefix() {
    return "bash " + script.getFileName();
  }

  /** The job of each request to cancel, in order. */
  synchronized List<String> requests() {
    return List.copyOf(requests);
  }

  synchronized void stopSubmitting() {
    submitting = false;
  }

  private void talk(BufferedReader in, PrintStream out) throws IOException, InterruptedException {
    String line = in.readLine();
    if (line == null) {
      return;
    }
    List<String> words = List.of(line.split(" "));
    long caller = Long.parseLong(words.get(0));
    List<String> command = words.stream().dropWhile(word -> !word.matches("s[a-z]+")).toList();
    String answer = answer(command);
    if (command.get(0).equals("scancel")) {
      cancellations.pass(caller);
    } else if (command.contains("--endtime=now")) {
      polls.pass(caller);
    } else if (command.get(0).equals("squeue") && line.contains("--jobs=")) {
      lookers.add(caller);
    }
    out.print(answer);
  }

  private synchronized String answer(List<String> command) {
    String last = command.get(command.size() - 1);
    return switch (command.get(0) + (command.get(0).equals("scontrol") ? " " + last : "")) {
      case "sacct" -> accounting(command);
      case "sstat" ->
          "JobID|NTasks|TRESUsageInTot|Pids\n"
              + asked(command)
                  .filter(Job::running)
                  .map(job -> job.id + ".batch|1|cpu=00:00:00|1\n")
                  .collect(joining());
      case "squeue" -> last.startsWith("--jobs=") ? controlled(command) : "STATE,JOBID\n";
      case "scancel" -> cancel(last);
      case "scontrol config" -> "ClusterName = live\nJobAcctGatherType = jobacct_gather/cgroup\n";
      case "scontrol node" -> "NodeName=n1 CPUAlloc=4 CPUTot=4 State=ALLOCATED Partitions=main\n";
      default -> "";
    };
  }

  private String cancel(String id) {
    requests.add(id);
    Job job = jobs.get(Integer.parseInt(id) - 1);
    job.end = Math.min(job.end, now() + DYING_SECONDS);
    return "";
  }

  private String controlled(List<String> command) {
    return "JOBID@JOBID@STATE@SUBMIT_TIME@START_TIME@UID@USER\n"
        + asked(command)
            .map(
                job ->
                    "%1$s@%1$s@%2$s@%3$d@%3$d@1000@idler\n"
                        .formatted(job.id, job.state(), job.start))
            .collect(joining());
  }

  private String accounting(List<String> command) {
    boolean listing = command.contains("--allocations");
    if (listing && submitting && jobs.stream().filter(Job::running).count() < MOST_RUNNING) {
      jobs.add(new Job(jobs.size() + 1));
    }
    String delimiter = option(command, "--delimiter=");
    List<String> columns = List.of(option(command, "--format=").split(","));
    Stream<Map<String, String>> rows =
        listing
            ? jobs.stream().filter(Job::running).map(job -> row(job, ""))
            : asked(command).flatMap(job -> Stream.of(row(job, ""), row(job, ".batch")));
    return Stream.concat(
            Stream.of(columns),
            rows.map(row -> columns.stream().map(name -> row.getOrDefault(name, "")).toList()))
        .map(cells -> String.join(delimiter, cells) + "\n")
        .collect(joining());
  }

  private static Map<String, String> row(Job job, String step) {
    long elapsed = Math.min(now(), job.end) - job.start;
    Map<String, String> row = new HashMap<>();
    row.put("JobID", job.id + step);
    row.put("JobIDRaw", job.id + step);
    row.put("State", job.state());
    row.put("Submit", "" + job.start);
    row.put("Start", "" + job.start);
    row.put("End", job.running() ? "Unknown" : "" + job.end);
    row.put("Elapsed", "%02d:%02d:%02d".formatted(elapsed / 3600, elapsed / 60 % 60, elapsed % 60));
    row.putAll(Map.of("NNodes", "1", "NodeList", "n" + job.id, "NCPUS", "4"));
    row.put("AllocTRES", "cpu=4,node=1");
    row.putAll(
        step.isEmpty()
            ? Map.of("User", "idler", "Partition", "main", "JobName", "idle")
            : Map.of("NTasks", "1", "JobName", "batch"));
    return row;
  }

  private Stream<Job> asked(List<String> command) {
    return Stream.of(option(command, "--jobs=").split(","))
        .map(id -> jobs.get(Integer.parseInt(id) - 1));
  }

  private static String option(List<String> command, String name) {
    return command.stream()
        .filter(word -> word.startsWith(name))
        .findFirst()
        .orElseThrow()
        .substring(name.length());
  }

  private static long now() {
    return Instant.now().getEpochSecond();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
