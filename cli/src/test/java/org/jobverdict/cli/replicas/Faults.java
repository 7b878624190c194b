package org.jobverdict.cli.replicas;

import static org.jobverdict.cli.replicas.Site.soon;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Causes the faults, and checks what must hold during each. */
final class Faults implements AutoCloseable {
  /** The weights favour the faults that take little time. */
  enum Kind {
    KILL(2),
    TERMINATE(1),
    FREEZE_WITH_LOCK(3),
    FREEZE_BRIEFLY(6),
    KILL_DATABASE(6),
    FULL_DISK(5),
    VANISHING_CLIENTS(4),
    DEAF_CLIENTS(3);

    private final int weight;

    Kind(int weight) {
      this.weight = weight;
    }
  }

  /** SIGTERM has a test of its own, which need not wait for a new process. */
  static final Set<Kind> FIRST = EnumSet.complementOf(EnumSet.of(Kind.TERMINATE));

  private final Site site;
  private final Load load;
  private final Random random;
  private final List<RawClient> lingering = new ArrayList<>();

  Faults(Site site, Load load, long seed) {
    this.site = site;
    this.load = load;
    random = new Random(seed);
  }

  /**
   * Those of {@link #FIRST}, and then as the weights have it, in an order that the seed decides.
   */
  List<Kind> schedule(int count) {
    List<Kind> schedule = new ArrayList<>(FIRST);
    Collections.shuffle(schedule, random);
    while (schedule.size() < count) {
      List<Kind> deck = new ArrayList<>();
      for (Kind kind : Kind.values()) {
        deck.addAll(Collections.nCopies(kind.weight, kind));
      }
      Collections.shuffle(deck, random);
      schedule.addAll(deck);
    }
    return schedule.subList(0, count);
  }

  /** Returns once both replicas store jobs again. */
  void cause(Kind kind) throws Exception {
    Replica replica = site.replicas.get(random.nextInt(2));
    // How often a fault draws may depend on timing, which must not change the next one.
    Random own = new Random(random.nextLong());
    Thread.sleep(own.nextInt(300));
    switch (kind) {
      case KILL -> kill(replica, own);
      case TERMINATE -> terminate(replica);
      case FREEZE_WITH_LOCK -> freezeWithLock(replica);
      case FREEZE_BRIEFLY -> freeze(replica, own.nextInt(2000));
      case KILL_DATABASE -> killDatabase(own.nextInt(1000));
      case FULL_DISK -> fillDisk(own.nextInt(1000));
      case VANISHING_CLIENTS -> vanish(replica, own);
      case DEAF_CLIENTS -> neverRead(replica);
    }
    site.replicas.forEach(load::awaitImport);
  }

  /** Mostly at the worst moment: Slurm has the request to cancel, and has not yet answered. */
  private void kill(Replica anyTime, Random own) throws Exception {
    Replica victim = anyTime;
    Gate gate = site.slurm.cancellations;
    if (own.nextInt(3) > 0) {
      gate.shut();
      victim = site.withPid(soon("a cancellation").until(gate::waiting, w -> !w.isEmpty()).get(0));
    }
    victim.process().kill();
    victim.start();
    gate.open();
    load.awaitImport(site.other(victim));
    victim.awaitReady();
  }

  private void terminate(Replica replica) throws Exception {
    int first = load.reserve(Shutdown.MOST_JOBS);
    int sent = Shutdown.duringUpload(site, replica, first);
    IntStream.range(first, first + sent).forEach(load.acknowledged::add);
    replica.start();
    replica.awaitReady();
  }

  /** It stays frozen until the other has stored jobs under the very lock that it held. */
  private void freezeWithLock(Replica replica) throws Exception {
    ProcessHandle process = replica.process().handle();
    String holding =
        """
        select 1 from pg_stat_activity join cluster on cluster.xmax = backend_xid
        where name = 'sent' and application_name like 'jobverdict %d %%'
        """
            .formatted(process.pid());
    soon("a freeze within a transaction")
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              if (site.postgres.sql(holding).isEmpty()) {
                return false;
              }
              Programs.signal("STOP", process);
              // A COMMIT may have been on its way.
              Thread.sleep(200);
              if (site.postgres.sql(holding).isEmpty()) {
                Programs.signal("CONT", process);
                return false;
              }
              return true;
            });
    try {
      load.awaitImport(site.other(replica));
    } finally {
      Programs.signal("CONT", process);
    }
  }

  private static void freeze(Replica replica, int millis) throws Exception {
    Programs.signal("STOP", replica.process().handle());
    Thread.sleep(millis);
    Programs.signal("CONT", replica.process().handle());
  }

  private void killDatabase(int millis) throws InterruptedException {
    site.postgres.kill();
    Thread.sleep(millis);
    site.postgres.keepRunning();
  }

  private void fillDisk(int millis) throws Exception {
    long before = site.postgres.timesOutOfSpace();
    site.disk.fill();
    soon("a write that finds no space").until(() -> site.postgres.timesOutOfSpace() > before);
    Thread.sleep(millis);
    site.disk.free();
    site.postgres.keepRunning();
  }

  /**
   * As many as there are places for uploads: with a goodbye or without, in the body or after it.
   * One more just falls silent.
   */
  private void vanish(Replica replica, Random own) throws Exception {
    for (int i = 0; i < Site.UPLOAD_PLACES; i++) {
      try (RawClient client = RawClient.upload(replica.uri(Jobs.IMPORTS))) {
        if (client.status() == 100) {
          String file = Jobs.file(load.reserve(50), 50);
          boolean whole = i % 3 == 0;
          client.send(whole ? file : file.substring(0, 1 + own.nextInt(file.length())));
          if (whole) {
            client.send("");
          }
          Thread.sleep(own.nextInt(50));
          if (i % 2 == 0) {
            client.reset();
          }
        }
      }
    }
    lingering.add(RawClient.upload(replica.uri(Jobs.IMPORTS)));
  }

  /** They stay connected to the end of the test. */
  private void neverRead(Replica replica) throws IOException {
    lingering.add(RawClient.get(replica.uri(Jobs.CLUSTER + "/jobs?format=ndjson"), ""));
    lingering.add(RawClient.get(replica.uri(Jobs.CLUSTER + "/verdicts"), "Last-Event-ID: 0\r\n"));
  }

  @Override
  public void close() throws IOException {
    for (RawClient client : lingering) {
      client.close();
    }
  }
}
