package org.jobverdict.facts.node.history;

import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.node.Outage;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Outage} in full.
 *
 * @param spells in order and without gaps; a new one begins where the reason or maintenance changes
 * @param ended whether the node was seen available right after it
 * @param seenUntil earlier than its end where the last snapshot merely still holds
 */
public record Downtime(List<Spell> spells, boolean startSeen, boolean ended, long seenUntil) {

  /** A part of an outage. */
  public record Spell(Span span, boolean maintenance, @Nullable String reason) {}

  public Downtime {
    spells = List.copyOf(spells);
  }

  public Span span() {
    Span first = spells.get(0).span();
    return spells.size() == 1 ? first : first.hull(spells.get(spells.size() - 1).span());
  }

  public Outage of(String node) {
    Spell first = spells.get(0);
    return new Outage(
        node,
        span().start(),
        ended ? span().end() : null,
        Instant.ofEpochMilli(seenUntil),
        first.maintenance(),
        startSeen,
        first.reason());
  }
}
