package org.jobverdict.service.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.remote.SourceFault;
import org.junit.jupiter.api.Test;

/** Days of downtime and history, on the real database, with an accounting that follows a script. */
class WatermarkTest {
  private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");

  private final TestService service = TestService.shared();
  private final String cluster = "watermark-" + UUID.randomUUID();
  private final Ledger slurm = new Ledger();

  /** As Slurm's: by time it lists what overlaps, and by id everything. */
  private final class Ledger implements SlurmClient {
    final Map<String, String> rows = new TreeMap<>();
    final Set<String> unlisted = new HashSet<>();
    final List<Duration> slices = new ArrayList<>();
    Duration longestAnswered = Duration.ofDays(1);
    boolean down;

    void add(String id, String state, Instant start, Instant end) {
      long seconds = Duration.between(start, end == null ? NOON : end).toSeconds();
      rows.put(
          id,
          "%s|%1$s|ann|cpu|job|%s|%s|%3$s|%s|%d|1|00:00.010"
              .formatted(id, state, start, end == null ? "Unknown" : end, seconds));
    }

    @Override
    public Accounting listed(Instant from, Instant to) {
      if (to != null) {
        slices.add(Duration.between(from, to));
      }
      if (down || (to != null && Duration.between(from, to).compareTo(longestAnswered) > 0)) {
        throw new SourceFault("It did not answer", "wait");
      }
      Accounting all = jobs(rows.keySet().stream().filter(id -> !unlisted.contains(id)).toList());
      return new Accounting(
          all.runs().stream()
              .filter(run -> run.job().end() == null || !run.job().end().isBefore(from))
              .filter(run -> to == null || run.job().submit().isBefore(to))
              .toList(),
          all.problems());
    }

    @Override
    public Accounting jobs(Collection<String> keys) {
      if (keys.contains("666")) {
        throw SourceFault.tooMuch("Too large", "ask for less");
      }
      String header =
          "JobID|JobIDRaw|User|Partition|JobName|State|Submit|Start|End|ElapsedRaw|NCPUS|TotalCPU\n";
      String text =
          keys.stream()
              .map(key -> rows.get(key) + "\n")
              .collect(Collectors.joining("", header, ""));
      return Accounting.read(text.getBytes(UTF_8), cluster, "|");
    }

    @Override
    public List<Queued> queue() {
      return List.of();
    }

    @Override
    public byte[] nodes() {
      return new byte[0];
    }

    @Override
    public Map<String, NodeSize> sizes() {
      throw new SourceFault("The controller is away", "start it");
    }

    @Override
    public Map<String, Placement> placements(Set<String> rawIds, Map<String, NodeSize> sizes) {
      return Map.of();
    }

    @Override
    public String script(String rawId) {
      return null;
    }

    @Override
    public void close() {}
  }

  @Test
  void historyIsReadInSlicesThatShrinkToWhatSlurmAnswers() {
    for (int hour = 1; hour < 72; hour += 5) {
      ended("" + hour, NOON.minus(Duration.ofHours(hour)));
    }
    slurm.longestAnswered = Duration.ofHours(4);
    turn(NOON, "2d");
    assertThat(stored())
        .containsExactlyInAnyOrder("1", "6", "11", "16", "21", "26", "31", "36", "41", "46");
    assertThat(slurm.slices)
        .startsWith(Duration.ofHours(6), Duration.ofHours(3))
        .allMatch(slice -> slice.toHours() <= 6);

    slurm.slices.clear();
    turn(NOON.plusSeconds(60), "2d");
    assertThat(slurm.slices).isEmpty();
    turn(NOON.plusSeconds(120), "3d");
    assertThat(stored()).hasSize(15);
  }

  @Test
  void nothingIsLostInAnOutageNotEvenWhatReachesAccountingLate() {
    turn(NOON, "0");
    slurm.down = true;
    ended("1", NOON.plusSeconds(600));
    turn(NOON.plusSeconds(3600), "0");
    slurm.down = false;
    ended("2", NOON.plus(Duration.ofDays(2)));
    Instant back = NOON.plus(Duration.ofDays(3));
    turn(back, "0");
    assertThat(stored()).containsExactlyInAnyOrder("1", "2");

    ended("3", NOON.plus(Duration.ofDays(1)));
    for (int minutes = 5; minutes <= 15; minutes += 5) {
      turn(back.plus(Duration.ofMinutes(minutes)), "0");
    }
    assertThat(stored()).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void aJobThatLeavesTheListIsAskedForByItsId() {
    slurm.add("1", "RUNNING", NOON.minusSeconds(7200), null);
    turn(NOON, "0");
    slurm.add("1", "NODE_FAIL", NOON.minusSeconds(7200), NOON.minusSeconds(3600));
    slurm.unlisted.add("1");
    turn(NOON.plusSeconds(60), "0");
    assertThat(
            Api.admin(service)
                .get("/clusters/" + cluster + "/jobs/1")
                .json()
                .path("state")
                .asString())
        .isEqualTo("NODE_FAIL");
  }

  @Test
  void aPlaceholderIsLeftOutAndABadRecordStopsNoOther() {
    ended("1", NOON.minusSeconds(10));
    slurm.rows.put("2", slurm.rows.get("1").replace("1|1|ann|cpu|job", "2|2|root||allocation"));
    slurm.rows.put("3", slurm.rows.get("1").replace("1|1|", "3|3|").replace("|600|", "|soon|"));
    turn(NOON, "0");
    assertThat(stored()).containsExactly("1");

    Fetch fetch = new Fetch(slurm);
    List<JobRecord> runs = new ArrayList<>();
    fetch.whole(List.of("666", "1", "3"), runs::addAll);
    assertThat(runs).extracting(JobRecord::id).containsExactly("1");
    assertThatThrownBy(fetch::finish).hasMessageContainingAll("2 records", "job 666");
  }

  private void ended(String id, Instant end) {
    slurm.add(id, "COMPLETED", end.minusSeconds(600), end);
  }

  /** With a new poller, as after a restart: one poll, and then all slices that are due. */
  private void turn(Instant now, String backfill) {
    Positions positions = service.bean(Positions.class);
    JobPoller poller =
        new JobPoller(
            new Link(cluster, ClientsTest.settings("backfill=" + backfill), slurm),
            positions,
            service.bean(FollowedRuns.class),
            service.bean(Intake.class),
            Clock.fixed(now, ZoneOffset.UTC));
    poller.poll();
    for (int slices = 0; positions.nextGap(cluster, now).block() != null; slices++) {
      assertThat(slices).isLessThan(100);
      poller.readSlice();
    }
  }

  private List<String> stored() {
    return Api.admin(service).ids("/clusters/" + cluster + "/jobs");
  }
}
