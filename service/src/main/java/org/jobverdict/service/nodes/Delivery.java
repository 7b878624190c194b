package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.history.Coverage;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jobverdict.service.web.Gzip;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** A snapshot that has been read and checked. Making one is CPU work, and needs no lock. */
public final class Delivery {
  private static final Duration MAX_AHEAD = Duration.ofDays(366);
  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");

  private final Snapshot snapshot;
  private final ZoneId zone;
  private final Instant at;
  private final Span span;
  private final List<String> nodes;
  private final GroupCounts counts;
  private final int bytes;
  private final byte[] digest;
  private final byte[] gzipped;

  private Delivery(Snapshot snapshot, byte[] raw, ZoneId zone, Instant at, Span span) {
    this.snapshot = snapshot;
    this.zone = zone;
    this.at = at;
    this.span = span;
    this.nodes =
        Stream.concat(
                snapshot.nodes().stream().map(NodeReport::node),
                snapshot.events().stream().map(NodeEvent::node))
            .distinct()
            .toList();
    this.counts = GroupCounts.of(snapshot.nodes().stream().map(NodeReport::state));
    this.bytes = raw.length;
    this.digest = DigestUtils.sha256(raw);
    this.gzipped = Gzip.pack(raw);
  }

  /**
   * Reads the output of a command.
   *
   * @param at when it was printed; if null, as the output says, or else now
   * @param from for a list of events, the start of the time that it covers; if null, that of its
   *     first event
   * @param memory hears of each further need of memory, in bytes, and may refuse
   * @throws Refusal if it cannot be used
   */
  public static Delivery read(
      byte[] raw,
      ZoneId zone,
      @Nullable Instant at,
      @Nullable Instant from,
      Instant now,
      LongConsumer memory) {
    Snapshot snapshot;
    try {
      snapshot = NodeReader.read(raw, zone, memory);
    } catch (UnreadableInputException e) {
      throw Refusal.unprocessable("The body " + e.getMessage());
    }
    Instant time = checked(at != null ? at : requireNonNullElse(snapshot.printedAt(), now), now);
    if (listsEvents(snapshot)) {
      return new Delivery(snapshot, raw, zone, time, history(snapshot, from, time));
    }
    if (from != null) {
      throw Refusal.badRequest(
          "from is for the output of sacctmgr show event; give a snapshot's time as at.");
    }
    return new Delivery(snapshot, raw, zone, time, held(time));
  }

  /** The time of a report, as exactly as it is stored. A mistyped year could not be taken back. */
  static Instant checked(Instant at, Instant now) {
    if (at.isAfter(now.plus(MAX_AHEAD))) {
      throw Query.bad("at", at.toString(), "is more than a year ahead");
    }
    return believable("at", at).truncatedTo(ChronoUnit.MILLIS);
  }

  private static Instant believable(String name, Instant time) {
    if (time.isBefore(EARLIEST)) {
      throw Query.bad(name, time.toString(), "lies before 1990");
    }
    return time;
  }

  static Span held(Instant at) {
    return Span.of(at, at.plusMillis(Coverage.HOLD));
  }

  private static Span history(Snapshot snapshot, @Nullable Instant from, Instant at) {
    Instant start =
        from != null
            ? from
            : snapshot.events().stream()
                .map(NodeEvent::from)
                .min(Comparator.naturalOrder())
                .orElse(at);
    if (start.isAfter(at)) {
      throw Refusal.unprocessable(
          "The events begin at "
              + start
              + ", after the time of the list, "
              + at
              + "; check from, at and the time zone.");
    }
    return Span.of(believable("from", start), at);
  }

  Snapshot snapshot() {
    return snapshot;
  }

  boolean listsEvents() {
    return listsEvents(snapshot);
  }

  private static boolean listsEvents(Snapshot snapshot) {
    return snapshot.source().startsWith("sacctmgr");
  }

  /** Each once. */
  List<String> nodes() {
    return nodes;
  }

  GroupCounts counts() {
    return counts;
  }

  ZoneId zone() {
    return zone;
  }

  Instant at() {
    return at;
  }

  /** The time that it can speak for. */
  Span span() {
    return span;
  }

  int bytes() {
    return bytes;
  }

  byte[] digest() {
    return digest;
  }

  byte[] gzipped() {
    return gzipped;
  }
}
