package org.jobverdict.service.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.slurm.Sandbox;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The accounting that is imported has no figures of use, so the plugin is their only source. */
class ProfilePluginTest {
  private static final String COLUMNS =
      "JobID,JobIDRaw,User,State,Submit,Start,End,Elapsed,NodeList,NNodes,AllocCPUS,AllocTRES";

  @Test
  void slurmsOwnPluginTellsASleepingJobFromABusyOne() {
    Sandbox slurm = Sandbox.shared();
    TestService service = OwnSite.SERVICE;
    Api api = Api.admin(service);
    String busy;
    String sleeping;
    String accounting;
    try (Sandbox.Change profiling =
        slurm.profileTo(service.url(), "profiled", "slurm", service.token(Role.INGEST))) {
      String[] options = {"--profile=task", "--acctg-freq=task=1"};
      busy = slurm.submit("bash -c 'while ((SECONDS < 7)); do :; done'", options);
      sleeping = slurm.submit("sleep 6", options);
      judgeShortJobs(api);
      accounting =
          Api.eventually(
              () ->
                  slurm.run(
                      "env",
                      "SLURM_TIME_FORMAT=%s",
                      "sacct",
                      "-PX",
                      "-j",
                      busy + "," + sleeping,
                      "-o",
                      COLUMNS),
              text ->
                  text.lines().filter(line -> line.contains("COMPLETED")).count() == 2
                      && slurm.ended(busy)
                      && slurm.ended(sleeping));
    }
    api.store("profiled", accounting);

    Sender sender = new Sender(service, "profiled");
    assertThat(sender.verdict(sleeping).get("conclusion").asString()).isEqualTo("no-cpu-use");
    // How much of a core it got depends on the machine's other work.
    JsonNode verdict = sender.verdict(busy);
    assertThat(verdict.get("conclusion").asString("")).as("%s", verdict).isNotEqualTo("no-cpu-use");
    assertThat(sender.status("series-lines").get("lastFailure").isNull()).isTrue();
  }

  private static void judgeShortJobs(Api api) {
    String base = api.get("/rule-sets/active").json().get("version").asString();
    Map<String, String> files =
        Map.of("settings.drl", "rule \"settings\" @minimumRunSeconds(2) when then end\n");
    String draft =
        Api.JSON.writeValueAsString(
            Map.of("base", base, "message", "Judge short jobs", "put", files));
    String version = api.json("POST", "/rule-sets", draft).is(201).json().get("version").asString();
    // Some of the built-in tests expect the 60 s.
    version =
        api.json("POST", "/rule-sets/" + version + "/tests/accept", "{}")
            .is(201)
            .json()
            .get("version")
            .asString();
    api.post("/rule-sets/" + version + "/publish", "").is(200);
  }
}
