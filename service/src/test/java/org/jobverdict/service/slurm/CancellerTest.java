package org.jobverdict.service.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.slurm.ClientsTest.configuration;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.ArrayUtils;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.slurm.Canceller.Check;
import org.jobverdict.service.slurm.Canceller.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the real Slurm cannot show of cancelling: newer versions, refusals, and a short memory. */
class CancellerTest {
  private static final Instant SUBMIT = Instant.ofEpochSecond(1_800_000_000);
  private static final Instant START = SUBMIT.plusSeconds(5);
  private static final String RUNNING = "7@7@RUNNING@1800000000@1800000005@1001@u1";

  @TempDir Path folder;
  private final List<String> deleted = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private SlurmCanceller canceller;
  private Clock clock = Clock.systemUTC();

  @AfterEach
  void stop() {
    if (canceller != null) {
      canceller.close();
    }
    if (server != null) {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "7@7@RUNNING@1800000000@1800000005@1002@u2, COMPLETED, OTHER_RUN",
    "7@7@RUNNING@1800000900@1800000905@1001@u1, CANCELLED by 0, CANCELLED",
    "7_1@7@RUNNING@1800000000@1800000005@1001@u1, , OTHER_RUN",
    "7@7@CONFIGURING@1800000000@1800000005@1001@u1, RUNNING, OTHER_RUN",
    "7@7@COMPLETING@1800000000@1800000005@1001@u1, RUNNING, UNREACHABLE",
    "7@7@COMPLETING@1800000000@1800000005@1001@u1, TIMEOUT, ENDED",
    "7@7@TIMEOUT@1800000000@1800000005@1001@u1, RUNNING, ENDED",
    "Segmentation fault, RUNNING, UNREACHABLE",
    ", CANCELLED by 0, CANCELLED",
    ", FAILED, ENDED",
    ", RUNNING, UNREACHABLE",
    ", , ENDED"
  })
  void nothingButTheSameRunGetsARequest(String controller, String accounting, Status status)
      throws IOException {
    commands(controller, accounting, "true");
    assertThat(check(run("7", "7")).status()).isEqualTo(status);
    assertThatThrownBy(() -> canceller.cancel(run("7", "7")).block())
        .isInstanceOf(SourceFault.class);
    assertThat(calls()).noneMatch(call -> call.contains("scancel"));
  }

  @Test
  void onlyScancelGoesThroughTheCancelPrefixAndItGetsNoName() throws IOException {
    String user = "LAB/u 1; $(id)";
    commands(RUNNING.replace("u1", user), null, "true", "cancel-prefix=sudo -n");
    canceller.cancel(new RunIdentity("c", "7", null, user, null, START)).block();
    assertThat(calls())
        .satisfiesExactly(
            call -> assertThat(call).startsWith("squeue "),
            call -> assertThat(call).isEqualTo("sudo -n scancel --user=1001 --state=RUNNING 7"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"7;id", "--user=u1", "7 8", "7,8", "7_[1-2]", "7_*", "7.0", ""})
  void onlyTheIdOfOneJobReachesSlurm(String id) throws IOException {
    commands(RUNNING, null, "true");
    assertThat(check(run(id, "7")).status()).isEqualTo(Status.OTHER_RUN);
    assertThatThrownBy(() -> canceller.cancel(run(id, "7")).block())
        .isInstanceOf(SourceFault.class);
    assertThat(calls()).isEmpty();
  }

  @Test
  void anInstanceThatWasFrozenDuringItsLastLookSendsNoRequest() throws IOException {
    InstantSource leaping =
        () -> START.plusSeconds(folder.resolve("calls").toFile().length() > 0 ? 61 : 0);
    clock = leaping.withZone(ZoneOffset.UTC);
    commands(RUNNING, null, "true");

    assertThatThrownBy(() -> canceller.cancel(run("7", "7")).block())
        .hasMessageContaining("no request was sent");
    assertThat(calls()).singleElement().asString().startsWith("squeue ");
  }

  @Test
  void aRefusalSaysWhatToFix() throws IOException {
    commands(RUNNING, null, "echo Access/permission denied >&2; exit 210");
    assertThatThrownBy(() -> canceller.cancel(run("7", "7")).block())
        .isInstanceOf(SourceFault.class)
        .hasMessageContainingAll("permission denied", "operator", "slurm.cancel-prefix");
  }

  @Test
  void aClusterWithoutSlurmIsUnreachable() {
    canceller = new SlurmCanceller(configuration("enabled=false"), clock);
    assertThat(check(run("7", "7")).status()).isEqualTo(Status.UNREACHABLE);
    assertThatThrownBy(() -> canceller.cancel(run("7", "7")).block())
        .isInstanceOf(SourceFault.class)
        .hasMessageContaining("jobverdict.clusters.c.slurm");
  }

  @ParameterizedTest
  @CsvSource({"38,9,7_3", "38,7,7_3", "39,9,9", "41,9,9", "42,9,7_3", "45,7,7_3"})
  void eachVersionOfRestGetsAnIdThatMeansOneTask(int version, String rawId, String sent)
      throws IOException {
    rest(version, rawId, "{\"errors\": []}");
    canceller.cancel(run("7_3", rawId)).block();
    assertThat(deleted).containsExactly("/slurm/v0.0." + version + "/job/" + sent);
  }

  @ParameterizedTest
  @ValueSource(ints = {39, 40, 41})
  void aTaskThatWouldTakeItsArrayAlongIsRefused(int version) throws IOException {
    rest(version, "7", "{}");
    Check check = check(run("7_3", "7"));
    assertThat(check.status()).isEqualTo(Status.OTHER_RUN);
    assertThat(check.detail()).contains("whole array");
    assertThatThrownBy(() -> canceller.cancel(run("7_3", "7")).block())
        .isInstanceOf(SourceFault.class);
    assertThat(deleted).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"errors\": [{\"error\": \"Access denied\"}]}",
        "{\"status\": [{\"error\": {\"code\": 2002, \"message\": \"Access denied\"}}], \"errors\": []}"
      })
  void aRefusalOfRestIsAFaultEvenWithStatus200(String answer) throws IOException {
    rest(44, "9", answer);
    assertThatThrownBy(() -> canceller.cancel(run("7_3", "9")).block())
        .isInstanceOf(SourceFault.class)
        .hasMessageContaining("Access denied")
        .hasMessageNotContaining("s3cret");
    assertThat(deleted).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "slurm,None,may cancel any job",
    "svc,Operator,may cancel any job",
    "svc,None,is no Slurm operator",
    "svc,'',is no Slurm operator"
  })
  void doctorKnowsWhoMayCancel(String user, String level, String words) throws IOException {
    String slurm =
        """
        echo Welcome
        case "$5" in
          id) echo %s;;
          scontrol) printf 'ClusterName = c\\nSlurmUser = slurm(64030)\\n';;
          sacctmgr) echo %s;;
        esac
        """;
    JobControl client = ClientsTest.settings(prefix(slurm.formatted(user, level))).client("c");
    assertThat(client.rightToCancel()).startsWith(user + " " + words);
  }

  @Test
  void doctorFaultsScancelOnlyWhereItIsAskedFor() throws IOException {
    String broken = prefix("echo a password is required >&2; exit 1");
    assertThat(ClientsTest.settings(broken).client("c").rightToCancel()).contains("not known");
    assertThatThrownBy(
            ClientsTest.settings(broken, "cancel-prefix=sudo -n").client("c")::rightToCancel)
        .isInstanceOf(SourceFault.class)
        .hasMessageContainingAll("a password is required", "cancel-prefix");
    assertThatThrownBy(() -> ClientsTest.settings("cancel-prefix=sudo; id"))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("plain words");
  }

  @Test
  void aRecordWithoutUserOrStartHasNoIdentity() {
    JobRecord.Builder job = JobRecord.builder("c", "7");
    job.user = "u1";
    assertThat(RunIdentity.of(job.build())).isNull();
    job.start = START;
    assertThat(RunIdentity.of(job.build()))
        .isEqualTo(new RunIdentity("c", "7", null, "u1", null, START));
    job.user = null;
    assertThat(RunIdentity.of(job.build())).isNull();
  }

  private static RunIdentity run(String id, String rawId) {
    return new RunIdentity("c", id, rawId, "u1", SUBMIT, START);
  }

  private Check check(RunIdentity run) {
    return canceller.check(run).block();
  }

  /** A null stands for a job that the controller, or accounting, does not know. */
  private void commands(String controller, String accounting, String scancel, String... settings)
      throws IOException {
    String slurm =
        """
        shift 4; echo "$*" >> %s
        case "$*" in
          squeue*) %s;;
          sacct*) d=$(echo "$*" | sed 's/.*--delimiter=\\([^ ]*\\).*/\\1/')
            printf 'JobID|User|State|Submit|Start|Elapsed\\n%s' | sed "s/|/$d/g";;
          *scancel*) %s;;
        esac
        """
            .formatted(
                Files.createFile(folder.resolve("calls")),
                controller == null
                    ? "echo slurm_load_jobs error: Invalid job id specified >&2; exit 1"
                    : "echo JOBID@JOBID@STATE@SUBMIT_TIME@START_TIME@UID@USER; echo '%s'"
                        .formatted(controller),
                accounting == null
                    ? ""
                    : "7|u1|" + accounting + "|1800000000|1800000005|00:01:00\\n",
                scancel);
    canceller = new SlurmCanceller(configuration(ArrayUtils.add(settings, prefix(slurm))), clock);
  }

  private String prefix(String script) throws IOException {
    return "prefix=sh " + Files.writeString(folder.resolve("prefix"), script);
  }

  private List<String> calls() throws IOException {
    return Files.readAllLines(folder.resolve("calls"));
  }

  private void rest(int version, String rawId, String answerToDelete) throws IOException {
    String task =
        """
        {"jobs": [{"job_id": %s, "array_job_id": 7, "array_task_id": 3, "job_state": ["RUNNING"],
          "user_id": 1001, "user_name": "u1", "submit_time": 1800000000, "start_time": 1800000005}]}
        """
            .formatted(rawId);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/slurm/v0.0." + version,
        exchange -> {
          boolean delete = exchange.getRequestMethod().equals("DELETE");
          if (delete) {
            deleted.add(exchange.getRequestURI().toString());
          }
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write((delete ? answerToDelete : task).getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    canceller =
        new SlurmCanceller(
            configuration("url=http://127.0.0.1:" + server.getAddress().getPort(), "token=s3cret"),
            clock);
  }
}
