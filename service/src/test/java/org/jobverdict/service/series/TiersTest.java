package org.jobverdict.service.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.series.Sender.START;
import static org.jobverdict.service.series.Sender.lines;
import static org.jobverdict.service.series.Sender.points;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class TiersTest {
  /** The time of the upkeep, which only moves on. */
  private static Instant now = Instant.now().plus(Duration.ofHours(3));

  private final TestService service = OwnSite.SERVICE;

  private void rollUp() {
    service.bean(RollUp.class).some(now).block();
  }

  private void pass(int days) {
    now = now.plus(Duration.ofDays(days));
    service.bean(Partitions.class).expire(now).block();
  }

  private String select(String query) {
    return service.bean(DatabaseClient.class).sql(query).map(row -> "" + row.get(0)).one().block();
  }

  private void execute(String statement) {
    service.bean(DatabaseClient.class).sql(statement).then().block();
  }

  private String partitions(String table) {
    return select("select count(*) from pg_inherits where inhparent = '" + table + "'::regclass");
  }

  /** 1, but for a peak of 61 in the second minute. */
  private static String load(int from, int to) {
    return lines(from, to, at -> "system,host=n1 load1=" + (at == 70 ? 61 : 1));
  }

  @Test
  void eachTierOutlivesTheOneBeforeAndKeepsThePeak() {
    Sender sender = new Sender(service, "tiers");
    sender.send(load(0, 7190)).is(204);
    List<String> received = points(sender.read("n1", 0, 7199, 1).get("load"));
    List<String> minutes = points(sender.read("n1", 0, 7199, 60).get("load"));
    List<String> tens = points(sender.read("n1", 0, 7199, 600).get("load"));
    assertThat(received).hasSize(720).contains("70 61.0 61.0 61.0");
    assertThat(minutes).hasSize(120).startsWith("0 1.0 1.0 1.0", "60 11.0 1.0 61.0");
    assertThat(tens).hasSize(12).startsWith("0 2.0 1.0 61.0", "600 1.0 1.0 1.0");

    rollUp();
    assertThat(select("select count(*) from series_inbox where cluster = 'tiers'")).isEqualTo("0");
    pass(20);
    assertThat(points(sender.read("n1", 0, 7199, 1).get("load"))).isEqualTo(received);
    assertThat(points(sender.read("n1", 0, 7199, 60).get("load"))).isEqualTo(minutes);
    assertThat(points(sender.read("n1", 0, 7199, 3600).get("load")))
        .containsExactly("0 1.1666666 1.0 61.0", "3600 1.0 1.0 1.0");
    pass(2);
    assertThat(partitions("series_raw")).isEqualTo("0");
    assertThat(points(sender.read("n1", 0, 7199, 1).get("load"))).isEqualTo(minutes);
    pass(3650);
    assertThat(partitions("series_fine")).isEqualTo("0");
    assertThat(points(sender.read("n1", 0, 7199, 1).get("load"))).isEqualTo(tens);
  }

  @Test
  void aLongQueryReadsNoFinerTierThanItNeeds() {
    Sender sender = new Sender(service, "picking");
    sender.send(load(0, 3590)).is(204);
    rollUp();
    execute("update series_raw set data = 'x' where cluster = 'picking'");
    assertThat(sender.read("n1", 0, 3599, 60).get("load").size()).isEqualTo(60);
    execute("update series_fine set data = 'x' where cluster = 'picking'");
    assertThat(sender.read("n1", 0, 3599, 900).get("load").size()).isEqualTo(6);
  }

  @Test
  void lateDataJoinsAnHourEvenAfterItsReadingsHaveExpired() {
    Sender sender = new Sender(service, "late");
    sender.send(load(600, 1190)).is(204);
    rollUp();
    sender.send(load(0, 590)).is(204);
    List<String> both = List.of("0 2.0 1.0 61.0", "600 1.0 1.0 1.0");
    assertThat(points(sender.read("n1", 0, 3599, 600).get("load"))).isEqualTo(both);
    rollUp();
    assertThat(points(sender.read("n1", 0, 3599, 600).get("load"))).isEqualTo(both);

    pass(100);
    sender.send(load(0, 30) + load(1200, 1490)).is(204);
    rollUp();
    sender.send(load(1500, 1790)).is(204);
    for (int turn = 0; turn < 2; turn++) {
      assertThat(points(sender.read("n1", 0, 3599, 1).get("load")))
          .containsExactly(both.get(0), both.get(1), "1200 1.0 1.0 1.0");
      rollUp();
    }
  }

  @Test
  void ratesDoNotDependOnOrderRepeatsOrRollUpsMeanwhile() {
    Sender sender = new Sender(service, "rates");
    // 2 MB/s across the turn of the hour, with a restart at 3,700 s.
    String text =
        lines(
            3400,
            3800,
            at -> "diskio,host=n1,name=sda read_bytes=" + 2_000_000L * (at % 3700) + "i");
    List<String> writes = new ArrayList<>((text + text).lines().toList());
    Collections.shuffle(writes, new Random(6));
    Flux.fromIterable(writes)
        .index()
        .flatMap(
            write ->
                Mono.fromRunnable(
                        () -> {
                          sender.send(write.getT2()).is(204);
                          if (write.getT1() % 20 == 0) {
                            rollUp();
                          }
                        })
                    .subscribeOn(Schedulers.boundedElastic()),
            4)
        .blockLast();
    for (int turn = 0; turn < 2; turn++) {
      assertThat(points(sender.read("n1", 0, 7200, 1).get("disk-read")))
          .hasSize(39)
          .allMatch(point -> point.endsWith(" 2.0 2.0 2.0"))
          .contains("3590 2.0 2.0 2.0")
          .doesNotContain("3690 2.0 2.0 2.0");
      rollUp();
    }
  }

  @Test
  void instancesThatRollUpAtOnceMakeEachPartitionAndRowOnce() {
    Sender sender = new Sender(service, "replicas");
    for (int day = 0; day < 3; day++) {
      pass(1);
      sender.send(load(600 * (day + 1), 600 * (day + 1) + 590)).is(204);
      Flux.range(0, 4).flatMap(instance -> service.bean(RollUp.class).some(now)).blockLast();
    }
    for (Tier tier : Tier.values()) {
      assertThat(select("select count(*) from " + tier.table + " where cluster = 'replicas'"))
          .isEqualTo("1");
    }
    assertThat(sender.read("n1", 0, 3599, 1).get("load").size()).isEqualTo(180);
    assertThat(sender.status("series").path("lastFailure").isString()).isFalse();
  }

  @Test
  void aDamagedHourHoldsUpNoOther() {
    Sender sender = new Sender(service, "damaged");
    sender.send(load(600, 700) + load(600, 700).replace("n1", "n2")).is(204);
    execute("update series_inbox set data = 'x' where cluster = 'damaged' and node = 'n1'");
    rollUp();
    assertThat(select("select string_agg(node, ',') from series_inbox where cluster = 'damaged'"))
        .isEqualTo("n1");
    assertThat(sender.status("series").get("error").asString()).contains("n1", "not rolled up");
    execute("delete from series_inbox where cluster = 'damaged'");
  }

  @Test
  void aWriteWhoseListenerFailsIsNotAcknowledged() {
    Sender sender = new Sender(service, "unheard");
    execute("alter table series_arrival add constraint deaf check (cluster <> 'unheard')");
    assertThat(sender.send(load(0, 0)).status()).isGreaterThanOrEqualTo(500);
    execute("alter table series_arrival drop constraint deaf");
    sender.send(load(0, 0)).is(204);
    assertThat(sender.read("n1", 0, 9, 1).get("load").size()).isEqualTo(1);
  }

  @Test
  void aSitesOwnRuleHoldsForItsClusterAlone() {
    for (String cluster : List.of("mapped", "unmapped")) {
      Sender sender = new Sender(service, cluster);
      sender.send("temp,host=n1 value=21 " + START).is(204);
      assertThat(sender.read("n1", 0, 9, 1).containsKey("inlet"))
          .isEqualTo(cluster.equals("mapped"));
    }
  }
}
