package org.jobverdict.service.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

/** What the real Slurm cannot show: newer versions, nonsense, silence, and bad settings. */
class ClientsTest {
  private static final Instant FROM = Instant.ofEpochSecond(1_800_000_000);

  @TempDir Path folder;
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop(0);
    }
  }

  /** Of the cluster "c", from settings such as "timeout=1s". */
  static SlurmSettings settings(String... properties) {
    return SlurmSettings.of(configuration(properties)).get("c");
  }

  static MockEnvironment configuration(String... properties) {
    MockEnvironment configuration = new MockEnvironment();
    for (String property : properties) {
      String[] pair = property.split("=", 2);
      configuration.setProperty(SlurmSettings.section("c") + "." + pair[0], pair[1]);
    }
    return configuration;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exec sleep 60|sacct did not answer within 1.0 s|slurm.timeout",
        "echo Connection refused >&2; exit 1|status 1 (Connection refused)|slurmdbd runs",
        "exit 127|status 127|PATH",
        "true|makes no sense|slurm.prefix",
        "echo Your password has expired|makes no sense|slurm.prefix"
      })
  void aCommandThatFailsIsNeverTakenForAnEmptyCluster(String script, String what, String fix)
      throws IOException {
    SlurmClient client = commands(script);
    assertThatThrownBy(() -> client.listed(FROM, null))
        .isInstanceOf(SourceFault.class)
        .hasMessageContainingAll(what, fix);
    assertThatThrownBy(client::queue).isInstanceOf(SourceFault.class);
    assertThatThrownBy(() -> Intake.delivery("c", client.nodes(), FROM))
        .isInstanceOf(SourceFault.class);
  }

  @Test
  void doctorSaysWhichRightsAreMissing() throws IOException {
    String slurm =
        """
        case "$*" in
          *sacct*) d=$(echo "$*" | sed 's/.*--delimiter=\\([^ ]*\\).*/\\1/')
            printf 'JobID|JobIDRaw|State|Submit|Elapsed\\n7|7|RUNNING|1800000000|00:01:00\\n' | sed "s/|/$d/g";;
          *'show node') echo 'NodeName=n1 State=IDLE Partitions=cpu';;
          *'show job 7') echo 'JobId=7 BatchFlag=1 SubmitTime=1800000000 Nodes=n1 CPU_IDs=0 Mem=1 GRES=';;
          *'show config') printf 'ClusterName = c\\nJobAcctGatherType = jobacct_gather/cgroup\\n';;
          *batch_script*) echo 'job script retrieval failed: Access/permission denied' >&2;;
          *squeue*) echo STATE,JOBID;;
          *sstat*) echo 'JobID|NTasks|TRESUsageInTot|Pids'; echo 'sstat: error: rc = Invalid user id' >&2;;
        esac
        """;
    MockEnvironment configuration =
        new MockEnvironment()
            .withProperty(
                SlurmSettings.section("c") + ".prefix",
                "sh " + Files.writeString(folder.resolve("prefix"), slurm));
    assertThat(new SlurmCheck().run(configuration))
        .filteredOn(finding -> !finding.ok())
        .extracting(Finding::fix)
        .satisfiesExactly(
            fix -> assertThat(fix).contains("operator"),
            fix -> assertThat(fix).contains("slurm.sstat-prefix"));
  }

  @Test
  void onlyAJobIdReachesACommand() throws IOException {
    Path ran = folder.resolve("ran");
    SlurmClient client = commands("touch " + ran);
    for (String id : List.of("1;id", "$(id)", "-a", "1 2", "4_[1-2]", "")) {
      assertThatThrownBy(() -> client.jobs(List.of(id)))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> client.script(id)).isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(ran).doesNotExist();
  }

  @Test
  void aNewerRestIsFoundAndAskedInItsOwnWay() throws IOException {
    try (SlurmClient client =
        rest(
            "v0.0.42",
            200,
            "{\"jobs\": [], \"errors\": [], \"warnings\": [{\"description\": \"found nothing\"}]}")) {
      assertThat(client.jobs(List.of("8_2", "13+1"))).isEqualTo(Accounting.NONE);
      assertThat(client.listed(FROM, FROM.plusSeconds(60))).isEqualTo(Accounting.NONE);
    }
    assertThat(asked)
        .containsExactly(
            "/slurm/v0.0.42/ping",
            "/slurmdb/v0.0.42/jobs?step=8_2&step=13%2B1",
            "/slurmdb/v0.0.42/jobs?skip_steps=true&show_duplicates=true&disable_truncate_usage_time=true"
                + "&scheduler_unset=true&start_time=uts1800000000&end_time=uts1800000060");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v0.0.38|200|{\"errors\": [{\"error\": \"Unable to contact slurmdbd\"}], \"jobs\": []}|slurmdbd runs",
        "v0.0.38|200|{\"jobs\": [{\"job_id\": 1,|makes no sense",
        "v0.0.38|200|<html>Log in</html>|makes no sense",
        "v0.0.38|200|{}|makes no sense",
        "v0.0.38|502|Bad gateway|status 502",
        "v0.0.44|511|{}|refused the token",
        "v0.0.37|200|{}|none of the versions"
      })
  void aBadAnswerIsNeverTakenForAnEmptyCluster(
      String version, int status, String body, String words) throws IOException {
    try (SlurmClient client = rest(version, status, body)) {
      assertThatThrownBy(() -> client.listed(FROM, null))
          .isInstanceOf(SourceFault.class)
          .hasMessageContaining(words)
          .hasMessageNotContaining("s3cret");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "interval=10ms|interval must be a time from 1s to 1d",
        "intervall=1m|Did you mean",
        "url=http://127.0.0.1:1|needs token",
        "url=http://me:s3cret@127.0.0.1|url must be like",
        "token=s3cret|need a url",
        "sstat-prefix=sudo; id|plain words",
        "prefix=ssh -o \"A b\" login|takes no quotes"
      })
  void aBadSettingIsNamed(String setting, String words) {
    assertThatThrownBy(() -> settings(setting))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("s3cret");
  }

  private SlurmClient commands(String script) throws IOException {
    return settings(
            "timeout=1s", "prefix=sh " + Files.writeString(folder.resolve("prefix"), script))
        .client("c");
  }

  private SlurmClient rest(String version, int status, String body) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    for (String api : List.of("/slurm/", "/slurmdb/")) {
      server.createContext(
          api + version,
          exchange -> {
            asked.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
          });
    }
    server.start();
    return settings("url=http://127.0.0.1:" + server.getAddress().getPort() + "/", "token=s3cret")
        .client("c");
  }
}
