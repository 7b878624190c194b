package org.jobverdict.service.slurm;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.live.ControllerJob;
import org.jobverdict.facts.live.LiveStep;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.facts.live.ScontrolJobs;
import org.jobverdict.facts.live.SlurmConfig;
import org.jobverdict.facts.sacct.SacctColumns;
import org.jobverdict.service.remote.BoundedClient;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.sources.Command;
import org.jspecify.annotations.Nullable;

/**
 * Asks Slurm by its commands. A prefix may hand the arguments to a shell, as ssh does, or not, as
 * sudo does, so quoting would be wrong for one of them. Instead no argument holds a character that
 * means anything to a shell.
 */
final class CommandClient implements JobControl {
  static final Predicate<String> PLAIN =
      Pattern.compile("[\\w/-][\\w%=,.+@/-]*").asMatchPredicate();

  private static final Pattern SCRIPT = Pattern.compile("(?m)^#!");
  private static final String UNKNOWN_JOB = "Invalid job id";
  private static final int NOT_FOUND = 127;
  private static final int MAX_SCRIPT_CHARS = 64 * 1024;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String cluster;
  private final String section;
  private final List<String> prefix;
  private final List<String> sstatPrefix;
  private final List<String> cancelPrefix;
  private final Duration timeout;

  CommandClient(String cluster, SlurmSettings settings) {
    this.cluster = cluster;
    section = SlurmSettings.section(cluster);
    prefix = List.of(StringUtils.split(settings.prefix()));
    sstatPrefix = List.of(StringUtils.split(settings.sstatPrefix()));
    cancelPrefix = List.of(StringUtils.split(settings.cancelPrefix()));
    timeout = settings.timeout();
  }

  @Override
  public Accounting listed(Instant from, @Nullable Instant to) {
    return sacct(
        "--allocations",
        "--starttime=" + Answers.time(from),
        "--endtime=" + (to == null ? "now" : Answers.time(to)));
  }

  @Override
  public Accounting jobs(Collection<String> keys) {
    return keys.isEmpty() ? Accounting.NONE : sacct(jobsOption(keys));
  }

  /** sacct escapes nothing, so the delimiter is one that no job's name can have foreseen. */
  private Accounting sacct(String... selection) {
    String delimiter = "@" + HexFormat.of().toHexDigits(RANDOM.nextInt());
    List<String> command =
        new ArrayList<>(
            List.of(
                "sacct", "--allusers", "--local", "--duplicates", "--noconvert", "--parsable2"));
    List<String> columns = new ArrayList<>(SacctColumns.BEST);
    columns.addAll(columns.indexOf("QOS"), List.of("Reservation", "Suspended"));
    command.addAll(List.of("--delimiter=" + delimiter, "--format=" + String.join(",", columns)));
    command.addAll(List.of(selection));
    return ask(
        answer -> Accounting.read(answer.output(), cluster, delimiter),
        command.toArray(String[]::new));
  }

  @Override
  public List<Queued> queue() {
    return ask(
        answer -> Queued.read(answer.text()),
        "squeue",
        "--all",
        "--local",
        "--states=all",
        "--format=" + Queued.SQUEUE_FORMAT);
  }

  @Override
  public byte[] nodes() {
    return succeeded("scontrol", run("standard", "scontrol", "--all", "show", "node")).output();
  }

  @Override
  public Map<String, NodeSize> sizes() {
    return ask(
        answer -> NodeSize.read(answer.text()),
        "sinfo",
        "--all",
        "--Node",
        "--noheader",
        "--format=" + NodeSize.SINFO_FORMAT);
  }

  @Override
  public Map<String, Placement> placements(Set<String> rawIds, Map<String, NodeSize> sizes) {
    if (rawIds.size() > Answers.ASKED_SINGLY) {
      return ask(
          answer -> ScontrolJobs.read(answer.text(), rawIds, sizes),
          "scontrol",
          "--all",
          "--details",
          "show",
          "job");
    }
    Map<String, Placement> placements = new HashMap<>();
    for (String id : rawIds) {
      Command.Result answer =
          run("%s", "scontrol", "--all", "--details", "show", "job", Answers.checked(id));
      if (!answer.complaint().contains(UNKNOWN_JOB)) {
        placements.putAll(
            ScontrolJobs.read(succeeded("scontrol", answer).text(), Set.of(id), sizes));
      }
    }
    return placements;
  }

  /** A login script may print something first. */
  @Override
  public @Nullable String script(String rawId) {
    Command.Result answer =
        run("%s", "scontrol", "write", "batch_script", Answers.checked(rawId), "-");
    if (answer.complaint().contains("job script retrieval failed")) {
      return null;
    }
    String text = succeeded("scontrol", answer).text();
    Matcher start = SCRIPT.matcher(text);
    return start.find() ? StringUtils.left(text.substring(start.start()), MAX_SCRIPT_CHARS) : null;
  }

  /** By raw id, the running steps that Slurm could measure. */
  Map<String, List<LiveStep>> liveSteps(Collection<String> rawIds) {
    return ask(
        answer -> {
          Map<String, List<LiveStep>> steps = LiveStep.read(answer.text());
          if (steps.isEmpty()
              && answer.complaint().matches(".*(Invalid user id|permission denied).*")) {
            throw new SourceFault(
                "sstat may not read the jobs " + SourceFault.quote(answer.complaint()),
                "run it as root or SlurmUser through "
                    + section
                    + ".sstat-prefix, or set live-cpu to false");
          }
          return steps;
        },
        "sstat",
        "--allsteps",
        "--parsable2",
        "--noconvert",
        "--format=" + LiveStep.SSTAT_FORMAT,
        jobsOption(rawIds));
  }

  @Override
  public List<ControllerJob> controlled(String number) {
    Command.Result answer =
        run(
            "%s",
            "squeue",
            "--local",
            "--states=all",
            "--format=" + ControllerJob.SQUEUE_FORMAT,
            jobsOption(List.of(number)));
    return answer.status() != 0 && answer.complaint().contains(UNKNOWN_JOB)
        ? List.of()
        : read("squeue", answer, result -> ControllerJob.read(result.text()));
  }

  /**
   * The filters spare a job that was requeued a moment ago. A uid is plain, as a name need not be.
   */
  @Override
  public void cancel(ControllerJob job) {
    scancel("--user=" + job.uid(), "--state=RUNNING", Answers.checked(job.id()));
  }

  @Override
  public String rightToCancel() {
    if (!cancelPrefix.isEmpty()) {
      scancel("--version");
      return "scancel runs through cancel-prefix, which must lead to root, SlurmUser or an operator";
    }
    try {
      scancel("--version");
      String user = ask(CommandClient::lastLine, "id", "-un");
      return JobControl.rightOf(user, adminLevel(user));
    } catch (SourceFault e) {
      return JobControl.unknownRight(e);
    }
  }

  private String adminLevel(String user) {
    if (user.equals("root") || user.equals(config().slurmUser())) {
      return "Administrator";
    }
    return PLAIN.test(user)
        ? ask(
            CommandClient::lastLine,
            "sacctmgr",
            "--noheader",
            "--parsable2",
            "show",
            "user",
            "names=" + user,
            "format=AdminLevel")
        : "";
  }

  /** A login script may print something first. */
  private static String lastLine(Command.Result answer) {
    return answer.text().strip().lines().reduce("", (earlier, later) -> later);
  }

  private void scancel(String... arguments) {
    Command.Result answer = run("%s", ArrayUtils.insert(0, arguments, "scancel"));
    if (answer.status() != 0) {
      throw new SourceFault(
          "scancel failed with status "
              + answer.status()
              + " "
              + SourceFault.quote(answer.complaint()),
          "check that slurmctld runs, and that the service's user is a Slurm operator or "
              + section
              + ".cancel-prefix leads to one");
    }
  }

  SlurmConfig config() {
    return ask(answer -> new SlurmConfig(answer.text()), "scontrol", "show", "config");
  }

  @Override
  public void close() {}

  private static String jobsOption(Collection<String> keys) {
    return keys.stream().map(Answers::checked).collect(Collectors.joining(",", "--jobs=", ""));
  }

  private <T> T ask(Function<Command.Result, T> reader, String... command) {
    return read(command[0], run("%s", command), reader);
  }

  private <T> T read(String program, Command.Result answer, Function<Command.Result, T> reader) {
    succeeded(program, answer);
    return Answers.read(
        program, "check that " + section + ".prefix leads to Slurm", () -> reader.apply(answer));
  }

  private Command.Result succeeded(String program, Command.Result answer) {
    if (answer.status() == 0) {
      return answer;
    }
    String daemon = program.startsWith("sacct") ? "slurmdbd" : "slurmctld";
    throw new SourceFault(
        program
            + " failed with status "
            + answer.status()
            + " "
            + SourceFault.quote(answer.complaint()),
        answer.status() == NOT_FOUND
            ? "put Slurm's commands on the PATH, or set " + section + ".prefix"
            : "check that "
                + daemon
                + " runs, and that the service's user can run "
                + program
                + (prefix.isEmpty() ? "" : " through " + section + ".prefix"));
  }

  /** The variables travel as arguments of env, since ssh and sudo would drop them. */
  private Command.Result run(String timeFormat, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of("env", "TZ=UTC", "SLURM_BITSTR_LEN=0", "SLURM_TIME_FORMAT=" + timeFormat));
    if (command[0].equals("sstat")) {
      words.addAll(sstatPrefix);
    } else if (command[0].equals("scancel")) {
      words.addAll(cancelPrefix);
    }
    words.addAll(List.of(command));
    if (!words.stream().allMatch(PLAIN)) {
      throw new IllegalArgumentException("a shell could misread " + words);
    }
    words.addAll(0, prefix);
    try {
      return new Command(
              words,
              Map.of(),
              timeout,
              BoundedClient.withinHeap(SlurmSettings.MAX_ANSWER_MIB) << 20)
          .run();
    } catch (Command.Failure e) {
      String what = command[0] + " " + e.getMessage();
      throw switch (e.kind()) {
        case NOT_STARTED ->
            new SourceFault(words.get(0) + " " + e.getMessage(), "check " + section + ".prefix");
        case TOO_LARGE -> SourceFault.tooMuch(what, "shorten " + section + ".slice and overlap");
        case TOO_SLOW, INTERRUPTED ->
            new SourceFault(what, "check Slurm's load, or raise " + section + ".timeout");
      };
    }
  }
}
