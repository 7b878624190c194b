package org.jobverdict.facts.node.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.node.NodeState;
import org.jspecify.annotations.Nullable;

/** Gives each unavailable moment of a node one cause. */
public final class Causes {

  /** Maintenance comes first, so that time is planned exactly when its cause or state says so. */
  private static final Comparator<Cover> PRECEDENCE =
      Comparator.<Cover, Boolean>comparing(cover -> !cover.maintenance())
          .thenComparing(cover -> cover.incident().nodes().isEmpty())
          .thenComparingLong(cover -> cover.span().from())
          .thenComparingLong(cover -> cover.incident().id());

  private final List<Cover> everywhere = new ArrayList<>();
  private final Map<String, List<Cover>> byNode = new HashMap<>();

  /**
   * Why a node was unavailable.
   *
   * @param source incident, slurm for its reason text, maintenance for the bare state, or
   *     unexplained
   * @param group that of an incident's reason
   */
  public record Cause(String source, @Nullable String reason, @Nullable String group) {
    public static final Cause UNEXPLAINED = new Cause("unexplained", null, null);

    private static final String INCIDENT = "incident";

    public boolean byIncident() {
      return source.equals(INCIDENT);
    }
  }

  /** A part of an outage with one cause. */
  record Share(Span span, Cause cause, boolean planned) {}

  private record Cover(IncidentNote incident, Span span, boolean maintenance) {}

  /** The incidents are the confirmed ones. */
  public Causes(Collection<IncidentNote> incidents) {
    for (IncidentNote incident : incidents) {
      Cover cover =
          new Cover(
              incident,
              Span.of(incident.from(), requireNonNullElse(incident.to(), Instant.MAX)),
              incident.group().equals(Incident.MAINTENANCE));
      incident
          .nodes()
          .forEach(node -> byNode.computeIfAbsent(node, key -> new ArrayList<>()).add(cover));
      if (incident.reachesEveryNode()) {
        everywhere.add(cover);
      }
    }
  }

  /** In order. */
  List<Share> of(String node, Downtime downtime) {
    Span whole = downtime.span();
    List<Cover> covers = new ArrayList<>();
    for (List<Cover> some : List.of(everywhere, byNode.getOrDefault(node, List.of()))) {
      for (Cover cover : some) {
        if (cover.span().from() < whole.to() && whole.from() < cover.span().to()) {
          covers.add(cover);
        }
      }
    }
    covers.sort(PRECEDENCE);
    List<Share> shares = new ArrayList<>();
    for (Downtime.Spell spell : downtime.spells()) {
      long from = spell.span().from();
      while (from < spell.span().to()) {
        Share share = shareFrom(from, spell, covers);
        shares.add(share);
        from = share.span().to();
      }
    }
    return shares;
  }

  private static Share shareFrom(long from, Downtime.Spell spell, List<Cover> covers) {
    long to = spell.span().to();
    boolean setAside = spell.maintenance() || IncidentNote.deliberate(spell.reason());
    for (Cover cover : covers) {
      if (cover.incident().changesMode() && !setAside) {
        continue;
      }
      if (cover.span().contains(from)) {
        return new Share(
            new Span(from, Math.min(to, cover.span().to())),
            new Cause(Cause.INCIDENT, cover.incident().reason(), cover.incident().group()),
            spell.maintenance() || cover.maintenance());
      }
      if (cover.span().from() > from) {
        to = Math.min(to, cover.span().from());
      }
    }
    Cause unnamed =
        spell.maintenance() ? new Cause(NodeState.MAINTENANCE, null, null) : Cause.UNEXPLAINED;
    return new Share(
        new Span(from, to),
        spell.reason() == null ? unnamed : new Cause("slurm", spell.reason(), null),
        spell.maintenance());
  }
}
