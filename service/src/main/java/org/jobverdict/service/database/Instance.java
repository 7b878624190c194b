package org.jobverdict.service.database;

import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** This start of the service, by the name that its sessions and the tasks that it runs bear. */
public record Instance(String name) {
  /** The names of all instances, for SQL's LIKE. */
  static final String ANY = "jobverdict % %";

  /** After this long without a sign of life, the others take over its locks and tasks. */
  static final Duration SILENCE = Duration.ofSeconds(8);

  /** The process id is for people, and the rest tells apart hosts and containers. */
  static Instance create() {
    String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    return new Instance("jobverdict " + ProcessHandle.current().pid() + " " + random);
  }
}
