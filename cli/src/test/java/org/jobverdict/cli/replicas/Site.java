package org.jobverdict.cli.replicas;

import static org.awaitility.Awaitility.await;
import static org.jobverdict.cli.replicas.Replica.json;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Two replicas, started together on an empty database. They follow the cluster "live", whose jobs
 * an armed policy warns and cancels within seconds.
 */
final class Site implements AutoCloseable {
  static final int UPLOAD_PLACES = 6;

  /** The places are few, so that those which a fault does not give back run out. */
  private static final String SETTINGS =
      """
      jobverdict.max-requests=64
      jobverdict.client-timeout=5s
      jobverdict.database-connections=10
      jobverdict.imports.max-concurrent=%d
      jobverdict.evaluations.running-interval=1s
      jobverdict.clusters.live.slurm.prefix=%s
      jobverdict.clusters.live.slurm.interval=1s
      jobverdict.clusters.live.slurm.cpu-interval=1s
      jobverdict.clusters.live.slurm.backfill=0
      jobverdict.clusters.live.slurm.scripts=false
      jobverdict.actions.hourly-cap=100000
      jobverdict.actions.hourly-warnings=100000
      jobverdict.actions.breaker-percent=100
      jobverdict.public-url=http://127.0.0.1
      jobverdict.mail.from=hpc@example.org
      jobverdict.mail.address-pattern={user}@example.org
      jobverdict.mail.retry=5s
      jobverdict.mail.smtp.host=127.0.0.1
      jobverdict.mail.smtp.port=%d
      jobverdict.mail.smtp.security=none
      """;

  private static final String POLICY =
      """
      {"id": "idle", "clusters": ["live"], "conclusions": ["no-cpu-use"], "minimumRunTime": "1m",
       "window": "1m", "grace": "1s", "cancel": true}
      """;

  private static final String EXCUSE =
      """
      rule "favourite"
          @title("A favourite's job")
          @priority(200)
      when
          Job(user == "%s")
      then
          verdict.excuse();
      end
      """
          .formatted(Jobs.FAVOURITE);

  final Disk disk;
  final Postgres postgres;
  final Slurm slurm;
  final MailServer mail;
  final List<Replica> replicas;

  /** The built-in rules less their tests, which would be run at each publication. */
  final String strictRules;

  /** The same, but they excuse the jobs of {@link Jobs#FAVOURITE}. */
  final String lenientRules;

  private final Deque<AutoCloseable> parts = new ArrayDeque<>();

  Site(Path dir) throws Exception {
    try {
      disk = part(new Disk(dir.resolve("disk")));
      postgres = part(new Postgres(dir, disk));
      slurm = part(new Slurm(dir));
      mail = part(new MailServer());
      Files.writeString(
          dir.resolve("application.properties"),
          SETTINGS.formatted(UPLOAD_PLACES, slurm.prefix(), mail.port()));
      replicas =
          List.of(part(new Replica(dir, postgres.url())), part(new Replica(dir, postgres.url())));
      for (Replica replica : replicas) {
        replica.awaitReady();
      }
      Replica first = replicas.get(0);
      json(first.post("/policies", POLICY));
      json(first.post("/policies/idle/arm", "{}"));
      List<String> tests =
          json(first.get("/rule-sets/active")).get("files").propertyNames().stream()
              .filter(path -> path.endsWith(".test.yaml"))
              .toList();
      strictRules = published(Map.of("base", "active", "message", "Strict", "delete", tests));
      Map<String, String> excuse = Map.of("excuses/favourite.drl", EXCUSE);
      lenientRules = published(Map.of("base", "active", "message", "Lenient", "put", excuse));
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  private <T extends AutoCloseable> T part(T part) {
    parts.push(part);
    return part;
  }

  private String published(Map<String, ?> draft) throws Exception {
    Replica first = replicas.get(0);
    String body = JsonMapper.shared().writeValueAsString(draft);
    String version = json(first.post("/rule-sets", body)).get("version").asString();
    json(first.post("/rule-sets/" + version + "/publish", ""));
    return version;
  }

  Replica other(Replica replica) {
    return replicas.get(1 - replicas.indexOf(replica));
  }

  Replica withPid(long pid) {
    return replicas.stream().filter(replica -> replica.pid() == pid).findFirst().orElseThrow();
  }

  /** Long enough for a busy machine, and too short for any time limit of TCP or of a pool. */
  static ConditionFactory soon(String what) {
    return await(what)
        .atMost(Duration.ofSeconds(60))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100));
  }

  @Override
  public void close() throws Exception {
    while (!parts.isEmpty()) {
      parts.pop().close();
    }
  }
}
