package org.jobverdict.service.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.hooks.Hook.message;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.sources.JobEventListener;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

class JobEventsTest {
  private static final Instant T = Instant.parse("2026-03-02T10:00:00Z");
  private static final String START = "prolog_slurmctld";
  private static final String END = "epilog_slurmctld";
  private static final String AGAIN = "SLURM_JOB_RESTART_COUNT=1";
  private static final String HEADER = "JobID|User|State|Submit|Start|End|Elapsed|NCPUS|TotalCPU\n";

  private final TestService service = TestService.shared();
  private final Api api = Api.admin(service);

  private static Instant at(int seconds) {
    return T.plusSeconds(seconds);
  }

  private void send(String cluster, String text) {
    if (text.startsWith(HEADER)) {
      api.store(cluster, text);
    } else {
      api.post("/clusters/" + cluster + "/job-events", text).is(204);
    }
  }

  private List<String> runs(String cluster) {
    return api.verdicts(cluster).stream()
        .map(Api.JSON::readTree)
        .map(
            run ->
                String.join(
                    " ",
                    run.get("id").asString(),
                    run.get("state").asString("-").replace("null", "-"),
                    run.get("start").toString().replaceAll(".*T|Z\"", ""),
                    run.get("elapsedSeconds").toString(),
                    run.get("outcome").asString()))
        .toList();
  }

  private static String row(String state, String submit, String start, String end, String use) {
    String times = String.join("|", submit, start, end);
    return HEADER
        + ("7|ann|" + state + "|" + times.replaceAll("\\d\\d:\\d\\d:\\d\\d", "2026-03-02T$0"))
        + ("|" + use.replace(" ", "|2|") + "\n");
  }

  @Test
  void aRequeuedJobHasItsTwoRunsInAnyOrderOfArrival() {
    List<String> arrivals =
        new ArrayList<>(
            List.of(
                message(at(1), START, "7"),
                message(at(2), "prolog_slurmd", "7"),
                message(at(601), END, "7", AGAIN),
                message(at(602), "epilog_slurmd", "7", AGAIN),
                message(at(631), START, "7", AGAIN),
                message(at(4232), END, "7", AGAIN),
                row("PENDING", "09:59:00", "Unknown", "Unknown", "00:00:00 00:00:00"),
                row("RUNNING", "09:59:00", "10:00:00", "Unknown", "00:05:00 00:00:00"),
                row("REQUEUED", "09:59:00", "10:00:00", "10:10:00", "00:10:00 00:19:00"),
                row("PENDING", "10:10:00", "Unknown", "Unknown", "00:00:00 00:00:00"),
                row("TIMEOUT", "10:10:00", "10:10:30", "11:10:30", "01:00:00 01:58:00")));
    arrivals.add(arrivals.get(0));
    Random random = new Random(6);
    for (int round = 0; round < 5; round++) {
      String cluster = "requeued-" + round;
      for (String arrival : arrivals) {
        send(cluster, arrival);
        assertThat(runs(cluster)).as("%s", arrivals).hasSizeLessThanOrEqualTo(2);
      }

      assertThat(runs(cluster))
          .as("%s", arrivals)
          .containsExactly(
              "7 TIMEOUT 10:10:30 3600 efficient", "7 REQUEUED 10:00:00 600 efficient");
      Collections.shuffle(arrivals, random);
    }
  }

  @Test
  void anEpilogEndsARunWithoutGuessingItsState() {
    send("ended", row("PENDING", "09:59:00", "Unknown", "Unknown", "00:00:00 00:00:00"));
    send("ended", message(at(1), START, "7"));
    assertThat(runs("ended")).containsExactly("7 RUNNING 10:00:01 0 unknown");

    send("ended", row("RUNNING", "09:59:00", "10:00:00", "Unknown", "00:05:00 00:00:00"));
    send("ended", message(at(901), END, "7", "SLURM_JOB_EXIT_CODE=0"));

    assertThat(runs("ended")).containsExactly("7 - 10:00:00 901 unknown");
  }

  @Test
  void aStartThatWaitedForItsNodesAndADumpWithoutTimesMakeNoSecondRun() {
    send("booted", message(at(0), START, "7"));
    send("booted", row("COMPLETED", "09:59:00", "10:20:00", "11:20:00", "01:00:00 01:58:00"));
    send("timeless", message(at(0), START, "7"));
    send("timeless", message(at(3605), END, "7"));
    send("timeless", row("FAILED", "Unknown", "Unknown", "Unknown", "01:00:00 01:58:00"));

    assertThat(runs("booted")).containsExactly("7 COMPLETED 10:20:00 3600 efficient");
    assertThat(runs("timeless")).singleElement().asString().contains("FAILED", "3600");
  }

  @Test
  void anIdThatComesRoundAgainIsAnotherRun() {
    send("wrapped", row("COMPLETED", "01:00:00", "01:00:00", "02:00:00", "01:00:00 01:58:00"));
    send("wrapped", message(at(0), START, "7"));

    assertThat(runs("wrapped"))
        .containsExactly("7 RUNNING 10:00:00 0 unknown", "7 COMPLETED 01:00:00 3600 efficient");
  }

  @Test
  void nodesGiveTheGpusOfATaskWhoseIdOnlyTheControllerKnows() {
    send("task", message(at(1), "prolog_slurmd", "9", "SLURM_JOB_GPUS=2,3"));
    assertThat(runs("task")).isEmpty();

    send(
        "task",
        message(
            at(0),
            START,
            "9",
            "SLURM_ARRAY_JOB_ID=8",
            "SLURM_ARRAY_TASK_ID=0",
            "SLURM_JOB_NODELIST=n[1-3]",
            "SLURM_JOB_CPUS_PER_NODE=4(x2),1"));
    send("task", message(at(1), "prolog_slurmd", "9", "SLURMD_NODENAME=n2", "SLURM_JOB_GPUS=0"));
    assertThat(api.get("/clusters/task/jobs/8_0").json().get("gpus").isNull()).isTrue();
    send("task", message(at(1), "prolog_slurmd", "9", "SLURMD_NODENAME=n3"));

    JsonNode run = api.get("/clusters/task/jobs/8_0").json();
    assertThat(List.of(run.get("cores").asInt(), run.get("gpus").asInt())).containsExactly(9, 3);
    assertThat(api.ids("/clusters/task/jobs?id=9")).containsExactly("8_0");
  }

  @Test
  void aBadMessageIsRefusedWithItsCause() {
    String path = "/clusters/bad-events/job-events";
    Map.of(
            "",
            "SLURM_SCRIPT_CONTEXT is missing",
            "{\"id\": 7}",
            "is not a line such as",
            message(T, START, "7; x"),
            "SLURM_JOB_ID",
            message(T, START, "7") + message(T, START, "8"),
            "one event at a time",
            message(T, START, "7", "SLURM_JOB_NODELIST=n[1-999999999]"),
            "SLURM_JOB_NODELIST",
            message(Instant.now().plusSeconds(86_400), START, "7"),
            "clock")
        .forEach((text, cause) -> assertThat(api.post(path, text).problem(422)).contains(cause));
    assertThat(api.post(path, "x".repeat(JobEvent.MAX_BYTES + 1)).problem(413)).contains("256 KiB");
    assertThat(state("bad-events")).isEqualTo("failing");

    send("bad-events", "\uFEFF" + message(T, START, "7").replace("\n", " \r\n\r\n"));

    assertThat(runs("bad-events")).containsExactly("7 RUNNING 10:00:00 0 unknown");
    assertThat(state("bad-events")).isEqualTo("ok");
  }

  private String state(String cluster) {
    return api.get("/sources?cluster=" + cluster).json().at("/items/0/state").asString();
  }

  @Test
  void aDamagedMessageIsReadOrRefusedAndNothingElse() {
    String sound = message(T, START, "7", "SLURM_JOB_NODELIST=n[1-2]", "SLURM_JOB_GPUS=0,1");
    Random random = new Random(6);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(sound);
      for (int edit = 0; edit < 2; edit++) {
        text.setCharAt(random.nextInt(text.length()), "\0\n=[],-(x9 ".charAt(random.nextInt(11)));
      }
      try {
        List<JobEvent> events = List.of(JobEvent.parse(text.toString()));
        HookedRun.all(events).forEach(run -> assertThat(run.record("c", events).id()).isNotBlank());
      } catch (BadRecordException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 2900);
  }

  @Test
  void listenersHearOfEachMessageAndOldMessagesExpire() {
    List<String> heard = new ArrayList<>();
    JobEventListener listener = (cluster, rawId) -> heard.add(cluster + " " + rawId);
    DatabaseClient database = service.bean(DatabaseClient.class);
    Instant then = Instant.parse("2020-01-01T00:00:00Z");
    JobEvents events =
        new JobEvents(
            database,
            service.bean(Clusters.class),
            service.bean(JobStore.class),
            new StaticListableBeanFactory(Map.of("listener", listener))
                .getBeanProvider(JobEventListener.class),
            Clock.fixed(then.plusSeconds(8 * 86_400), ZoneOffset.UTC));

    for (String text :
        List.of(message(then, START, "1"), message(then, START, "2"), message(then, END, "2"))) {
      events.take("heard", text.getBytes(UTF_8)).block();
    }
    events.expire().block();

    assertThat(heard).containsExactly("heard 1", "heard 2", "heard 2");
    assertThat(
            database
                .sql("select raw_id from job_event where cluster = 'heard'")
                .mapValue(String.class)
                .all()
                .toIterable())
        .containsExactly("1");
  }
}
