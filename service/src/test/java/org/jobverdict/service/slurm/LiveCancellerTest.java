package org.jobverdict.service.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.Api.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.slurm.Canceller.Status;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.mock.env.MockEnvironment;

/** Cancels jobs of a real Slurm, by commands and by slurmrestd. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveCancellerTest {
  private static final List<String> CLUSTERS = List.of("commands", "rest");

  private final MockEnvironment configuration = new MockEnvironment();
  private final List<String> submitted = new ArrayList<>();
  private Sandbox slurm;
  private Path folder;
  private SlurmCanceller canceller;

  @BeforeAll
  void connect(@TempDir Path folder) throws IOException {
    slurm = Sandbox.shared();
    this.folder = folder;
    // Like ssh, it joins its arguments and gives them to a shell.
    Path ssh = Files.writeString(folder.resolve("ssh"), "echo Welcome; exec sh -c \"$*\"\n");
    set("commands", "prefix", "sh " + ssh + " " + slurm.prefix() + " TZ=Asia/Kolkata");
    set("rest", "url", slurm.restUrl());
    set("rest", "user", slurm.user());
    set("rest", "token", slurm.restToken());
    canceller = new SlurmCanceller(configuration, Clock.systemUTC());
  }

  @AfterEach
  void clear() {
    submitted.forEach(id -> slurm.run("scancel", "--quiet", id));
    submitted.forEach(id -> eventually(() -> queued(id), List::isEmpty));
    submitted.clear();
  }

  @AfterAll
  void close() {
    if (canceller != null) {
      canceller.close();
    }
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  void oneTaskIsCancelledAndNeverItsArray(String cluster) {
    String array = submit("--array=1-4%3");
    RunIdentity first = running(cluster, array + "_1");
    eventually(() -> queued(array), tasks -> tasks.contains(array + "_3 RUNNING"));
    cancel(first);
    RunIdentity last = running(cluster, array + "_4");
    assertThat(last.rawId()).isEqualTo(array);
    cancel(last);
    assertThat(queued(array))
        .filteredOn(task -> !task.endsWith("COMPLETING"))
        .containsExactlyInAnyOrder(array + "_2 RUNNING", array + "_3 RUNNING");
  }

  @ParameterizedTest
  @FieldSource("CLUSTERS")
  @SuppressWarnings("try") // The hook is only held, to be taken back.
  void aCancellationShowsWhileTheJobCompletesAndAfter(String cluster) throws IOException {
    Path gate = Files.createFile(folder.resolve("gate-" + cluster));
    Path pwned = folder.resolve("pwned");
    String id = submit("--job-name=a\n1@1@RUNNING <b>$(touch " + pwned + "); `id`");
    RunIdentity run = running(cluster, id);
    try (var epilog =
        slurm.hook("Epilog", "#!/bin/sh\nwhile [ -e " + gate + " ]; do sleep 0.1; done\n")) {
      cancel(run);
      assertThat(queued(id)).containsExactly(id + " COMPLETING");
    } finally {
      Files.delete(gate);
    }
    eventually(() -> queued(id), List::isEmpty);
    refused(run, Status.CANCELLED);
    assertThat(pwned).doesNotExist();
  }

  @Test
  void anotherUserTimeOrRunIsLeftAlone() {
    String id = submit();
    RunIdentity run = running("commands", id);
    Instant submit = run.submit();
    Instant start = run.start();
    for (String cluster : CLUSTERS) {
      refused(new RunIdentity(cluster, id, id, "u2", submit, start), Status.OTHER_RUN);
      refused(
          new RunIdentity(cluster, id, id, run.user(), submit.minusSeconds(1), start),
          Status.OTHER_RUN);
      refused(
          new RunIdentity(cluster, id, id, run.user(), submit, start.minusSeconds(1)),
          Status.OTHER_RUN);
      refused(new RunIdentity(cluster, "999999", null, run.user(), submit, start), Status.ENDED);
    }
    eventually(() -> slurm.run("squeue", "--steps", "-h", "-j", id), steps -> !steps.isEmpty());
    slurm.run("scontrol", "suspend", id);
    CLUSTERS.forEach(cluster -> refused(on(cluster, run), Status.OTHER_RUN));
    slurm.run("scontrol", "resume", id);
    CLUSTERS.forEach(cluster -> assertThat(status(on(cluster, run))).isEqualTo(Status.SAME_RUN));

    slurm.run("scontrol", "requeue", id);
    eventually(() -> queued(id), List.of(id + " PENDING")::equals);
    CLUSTERS.forEach(cluster -> refused(on(cluster, run), Status.OTHER_RUN));
    slurm.run("scontrol", "update", "JobId=" + id, "StartTime=now");
    eventually(() -> queued(id), List.of(id + " RUNNING")::equals);
    CLUSTERS.forEach(cluster -> refused(on(cluster, run), Status.OTHER_RUN));
    assertThat(queued(id)).containsExactly(id + " RUNNING");
  }

  @Test
  void noPartOfAHeterogeneousJobIsCancelled() {
    String id =
        slurm.run("sbatch", "--parsable", "-D/", "-o/dev/null", "--wrap=sleep 300", ":", "-n1");
    submitted.add(id);
    for (String part : List.of(id + "+0", id + "+1")) {
      RunIdentity run = running("commands", part);
      for (String cluster : CLUSTERS) {
        refused(on(cluster, run), Status.OTHER_RUN);
        assertThat(canceller.check(on(cluster, run)).block().detail()).contains("heterogeneous");
      }
    }
    assertThat(queued(id)).containsExactlyInAnyOrder(id + "+0 RUNNING", id + "+1 RUNNING");
  }

  @Test
  void doctorSaysThatCancellingCouldWork() {
    assertThat(new SlurmCheck().run(configuration))
        .filteredOn(finding -> finding.source().equals("slurm-cancel"))
        .hasSize(2)
        .allMatch(Finding::ok)
        .allSatisfy(
            each -> assertThat(each.detail()).isEqualTo(slurm.user() + " may cancel any job"));
  }

  private void set(String cluster, String name, String value) {
    configuration.setProperty(SlurmSettings.section(cluster) + "." + name, value);
  }

  private String submit(String... options) {
    String id = slurm.submit("sleep 300", options);
    submitted.add(id);
    return id;
  }

  /** From the controller, since accounting hears of a start only seconds later. */
  private RunIdentity running(String cluster, String id) {
    eventually(() -> queued(id), jobs -> jobs.contains(id + " RUNNING"));
    String[] job =
        slurm
            .run("env", "SLURM_TIME_FORMAT=%s", "squeue", "-h", "-o%i %A %V %S", "-j", id)
            .lines()
            .filter(line -> line.startsWith(id + " "))
            .findFirst()
            .orElseThrow()
            .split(" ");
    return new RunIdentity(cluster, id, job[1], slurm.user(), time(job[2]), time(job[3]));
  }

  private static Instant time(String seconds) {
    return Instant.ofEpochSecond(Long.parseLong(seconds));
  }

  private static RunIdentity on(String cluster, RunIdentity run) {
    return new RunIdentity(cluster, run.id(), run.rawId(), run.user(), run.submit(), run.start());
  }

  private void cancel(RunIdentity run) {
    assertThat(status(run)).isEqualTo(Status.SAME_RUN);
    canceller.cancel(run).block();
    assertThat(eventually(() -> status(run), now -> now != Status.UNREACHABLE))
        .isEqualTo(Status.CANCELLED);
  }

  private void refused(RunIdentity run, Status status) {
    Canceller.Check check = canceller.check(run).block();
    assertThat(check.status()).as("%s: %s", run, check.detail()).isEqualTo(status);
    assertThatThrownBy(() -> canceller.cancel(run).block())
        .isInstanceOf(SourceFault.class)
        .hasMessageContaining("no request was sent");
  }

  private Status status(RunIdentity run) {
    return canceller.check(run).block().status();
  }

  private List<String> queued(String id) {
    return slurm.run("squeue", "--noheader", "--format=%i %T", "--jobs=" + id).lines().toList();
  }
}
