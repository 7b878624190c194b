package org.jobverdict.facts.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.text.BadRecordException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerJobTest {
  private static final String HEADER = "JOBID@JOBID@STATE@SUBMIT_TIME@START_TIME@UID@USER\n";

  @Test
  void squeueAndBothSpellingsOfJsonGiveTheSameJob() {
    Random random = new Random(7);
    for (int round = 0; round < 300; round++) {
      int leader = 1 + random.nextInt(60_000_000);
      int index = random.nextInt(4_000_000);
      int kind = random.nextInt(3);
      int raw = kind == 0 ? leader : leader + random.nextInt(3);
      long submit = 1_700_000_000L + random.nextInt(200_000_000);
      long start = submit + random.nextInt(100_000);
      long uid = random.nextLong(4_000_000_000L);
      JobState state = JobState.values()[random.nextInt(JobState.values().length)];
      String user = List.of("u1", "u1@example.org", "LAB\\u 1").get(random.nextInt(3));
      String id = leader + List.of("", "_" + index, "+" + index).get(kind);
      ControllerJob job =
          new ControllerJob(
              id,
              "" + raw,
              state,
              Instant.ofEpochSecond(submit),
              Instant.ofEpochSecond(start),
              uid,
              user);
      String row = "%s@%d@%s@%d@%d@%d@%s\n".formatted(id, raw, state, submit, start, uid, user);
      assertThat(ControllerJob.read("Welcome\n" + HEADER + row)).containsExactly(job);

      String old =
          """
          {"job_id": %d, "user_id": %d, "user_name": "%s", "job_state": "%s", "submit_time": %d,
           "start_time": %d, "array_job_id": %d, "array_task_id": %s, "het_job_id": %d,
           "het_job_offset": %d}"""
              .formatted(
                  raw,
                  uid,
                  user.replace("\\", "\\\\"),
                  state,
                  submit,
                  start,
                  kind == 1 ? leader : 0,
                  kind == 1 ? index : null,
                  kind == 2 ? leader : 0,
                  kind == 2 ? index : 0);
      String newer =
          old.replaceAll(
                  "(\"(?:array|het|submit|start)\\w+\": )(\\d+)",
                  "$1{\"set\": true, \"number\": $2}")
              .replace("null", "{\"set\": false, \"number\": 0}")
              .replace("\"" + state + "\"", "[\"" + state + "\"]");
      assertThat(rest(old)).isEqualTo(job);
      assertThat(rest(newer)).isEqualTo(job);
      assertThat(job.heterogeneous()).isEqualTo(kind == 2);
      assertThat(job.hasNumberOfItsArray()).isEqualTo(kind == 1 && raw == leader);
    }
  }

  @Test
  void waitingTasksAreNotTakenForOneJob() {
    assertThat(ControllerJob.read(HEADER + "7_[2,4-9%2]@7@PENDING@1800000000@N/A@5@u1"))
        .singleElement()
        .satisfies(job -> assertThat(job.start()).isNull());
    assertThat(rest("{\"job_id\": 7, \"array_job_id\": 7, \"job_state\": \"PENDING\"}").id())
        .matches(id -> !Queued.isKey(id));
  }

  @ParameterizedTest
  @CsvSource({
    "RUNNING,CONFIGURING,CONFIGURING",
    "RUNNING,UPDATE_DB,RUNNING",
    "CANCELLED,COMPLETING,CANCELLED"
  })
  void aFlagCountsOnlyOnARunningJob(String state, String flag, JobState expected) {
    String job = "{\"job_id\": 7, \"job_state\": [\"%s\", \"%s\"]}".formatted(state, flag);
    assertThat(rest(job).state()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "7@7@RUNNING@1800000000@1800000001@5@u1",
        HEADER + "7@7@RUNNING@1800000000@18000",
        HEADER + "7@7@DANCING@1800000000@1800000001@5@u1",
        HEADER + "7@7@RUNNING@2027-01-15T08:00:00@1800000001@5@u1"
      })
  void nonsenseIsNeverTakenForNoJob(String output) {
    assertThatThrownBy(() -> ControllerJob.read(output)).isInstanceOf(BadRecordException.class);
  }

  private static ControllerJob rest(String job) {
    return RestAnswers.controlled(("{\"jobs\": [" + job + "]}").getBytes(UTF_8)).get(0);
  }
}
