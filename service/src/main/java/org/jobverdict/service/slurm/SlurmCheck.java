package org.jobverdict.service.slurm;

import static org.jobverdict.rules.advice.Figures.count;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.live.CoreNumbering;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.SlurmConfig;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Asks each cluster's Slurm what the service will ask it. */
public final class SlurmCheck implements SourceCheck {
  private final Clock clock = Clock.systemUTC();

  @Override
  public List<Finding> run(Environment configuration) {
    List<Finding> findings = new ArrayList<>();
    SlurmSettings.of(configuration)
        .forEach(
            (cluster, settings) -> {
              try (SlurmClient client = settings.client(cluster)) {
                check(new Link(cluster, settings, client), findings);
              }
            });
    return findings;
  }

  private void check(Link link, List<Finding> findings) {
    List<JobRecord> running = new ArrayList<>();
    findings.add(attempt(link, "slurm-jobs", () -> accounting(link, running)));
    Finding nodes = attempt(link, "slurm-nodes", () -> nodes(link));
    findings.add(nodes);
    // Without the controller the rest would only wait, and fail for the same reason.
    if (nodes.ok()) {
      findings.add(
          attempt(
              link,
              "slurm-queue",
              () -> "The controller holds " + count(link.client().queue().size(), "job")));
      if (!running.isEmpty()) {
        findings.add(attempt(link, "slurm-cores", () -> placing(link, running)));
      }
      if (link.client() instanceof CommandClient commands) {
        findings.add(attempt(link, "slurm-cpu", () -> measuring(link, commands, running)));
      }
      if (link.client() instanceof JobControl control) {
        findings.add(attempt(link, "slurm-cancel", control::rightToCancel));
      }
    }
  }

  private String accounting(Link link, List<JobRecord> running) {
    Fetch fetch = new Fetch(link.client());
    List<JobRecord> runs = fetch.listed(clock.instant().minus(link.settings().overlap()), null);
    runs.stream()
        .filter(run -> run.state() == JobState.RUNNING && run.rawId() != null)
        .limit(Answers.ASKED_SINGLY)
        .forEach(running::add);
    fetch.finish();
    long users = runs.stream().map(JobRecord::user).distinct().count();
    return "Accounting lists "
        + count(runs.size(), "current job")
        + " of "
        + count((double) users, "user");
  }

  private String nodes(Link link) {
    Intake.delivery(link.cluster(), link.client().nodes(), clock.instant());
    return "Slurm has " + count(link.client().sizes().size(), "node");
  }

  private static String placing(Link link, List<JobRecord> running) {
    SlurmClient client = link.client();
    Set<String> rawIds = running.stream().map(JobRecord::rawId).collect(Collectors.toSet());
    Map<String, Placement> placed = client.placements(rawIds, client.sizes());
    List<String> batch =
        rawIds.stream().filter(id -> placed.containsKey(id) && placed.get(id).batch()).toList();
    boolean wanted =
        link.settings().scripts() && client instanceof CommandClient && !batch.isEmpty();
    if (wanted && batch.stream().allMatch(id -> client.script(id) == null)) {
      throw new SourceFault(
          "Slurm does not give the scripts of running jobs",
          "make the service's user an operator with sacctmgr, or set "
              + SlurmSettings.section(link.cluster())
              + ".scripts to false");
    }
    return "The controller gives the cores of "
        + placed.size()
        + " of "
        + count(rawIds.size(), "running job")
        + " tried";
  }

  private static String measuring(Link link, CommandClient client, List<JobRecord> running) {
    SlurmConfig config = client.config();
    if (!config.measuresJobs()) {
      throw new SourceFault(
          "Slurm measures no job's CPU time",
          "set JobAcctGatherType=jobacct_gather/cgroup in slurm.conf");
    }
    if (link.settings().coreNumbering() != CoreNumbering.UNKNOWN && !config.bindsCores()) {
      throw new SourceFault(
          "Slurm does not bind jobs to their cores",
          "set TaskPlugin in slurm.conf, or remove "
              + SlurmSettings.section(link.cluster())
              + ".core-numbering");
    }
    String hidden =
        config.hidesJobs()
            ? "; with PrivateData=jobs the service's user must be a Slurm operator"
            : "";
    if (!link.settings().liveCpu() || running.isEmpty()) {
      return "Slurm measures jobs; sstat was not tried" + hidden;
    }
    int measured = client.liveSteps(running.stream().map(JobRecord::rawId).toList()).size();
    return "sstat measures "
        + measured
        + " of "
        + count(running.size(), "running job")
        + " tried"
        + hidden;
  }

  private static Finding attempt(Link link, String source, Supplier<String> check) {
    try {
      return Finding.fine(link.cluster(), source, check.get());
    } catch (SourceFault e) {
      return e.finding(link.cluster(), source);
    }
  }
}
