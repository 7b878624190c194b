package org.jobverdict.service.remote;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jobverdict.service.sources.Finding;
import org.springframework.core.env.Environment;

/** What doctor finds out about one server. It blocks. */
public final class Checkup {
  /** Data older than this does not show that a source works today. */
  public static final Duration RECENT = Duration.ofMinutes(15);

  private static final Duration MAX_SKEW = Duration.ofSeconds(30);
  private static final int EXAMPLES = 3;

  private final Site<?> site;
  private final String cluster;
  private final String source;
  private final List<Finding> findings = new ArrayList<>();

  private Checkup(Site<?> site) {
    this.site = site;
    cluster = site.cluster();
    source = site.settings().product().section();
  }

  /** Checks each cluster's server. A fault that is thrown ends its steps, and is a finding. */
  public static <S extends Endpoint> List<Finding> run(
      Environment configuration,
      Endpoint.Product product,
      Class<S> type,
      BiConsumer<Checkup, Site<S>> steps) {
    List<Finding> all = new ArrayList<>();
    for (Site<S> site : Site.all(configuration, product, type)) {
      Checkup checkup = new Checkup(site);
      try {
        checkup.attempt(() -> steps.accept(checkup, site));
      } finally {
        site.server().close();
      }
      all.addAll(checkup.findings);
    }
    return all;
  }

  /** A step whose fault does not end the others. */
  public void attempt(Runnable step) {
    try {
      step.run();
    } catch (SourceFault fault) {
      findings.add(fault.finding(cluster, source));
    }
  }

  public void fine(String detail) {
    findings.add(Finding.fine(cluster, source, detail));
  }

  public void fault(String detail, String fix) {
    findings.add(Finding.fault(cluster, source, detail, fix));
  }

  /** With a query that costs nothing. */
  public void clock(Map<String, String> form, Clock clock) {
    Duration ahead = site.server().clockAhead(form, clock).block();
    if (ahead != null && ahead.abs().compareTo(MAX_SKEW) > 0) {
      fault(
          "The clock of %s is %d s %s this machine's"
              .formatted(
                  site.server().title(),
                  ahead.abs().toSeconds(),
                  ahead.isNegative() ? "behind" : "ahead of"),
          "keep both on time with NTP, or samples are charged to the wrong job");
    }
  }

  /** Whether nodes can be made out from the values of the label that should name them. */
  public void hosts(String what, Collection<String> labels, String fix) {
    List<String> nodes =
        labels.stream()
            .map(label -> NodeNames.guess(label, site.mapping()))
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    if (nodes.isEmpty()) {
      fault(
          what
              + " has data, but names no node "
              + examples(labels.stream().filter(l -> !l.isEmpty()).toList()),
          fix);
      return;
    }
    NodeNames names = site.names(nodes);
    attempt(
        () -> {
          labels.forEach(names::nodeOf);
          fine(
              "%s has data of %d %s %s"
                  .formatted(
                      what, nodes.size(), nodes.size() == 1 ? "node" : "nodes", examples(nodes)));
        });
  }

  private static String examples(Collection<String> all) {
    String some = String.join(", ", all.stream().sorted().limit(EXAMPLES).toList());
    return SourceFault.quote(
        some.isEmpty() ? "the label is absent" : some + (all.size() > EXAMPLES ? ", ..." : ""));
  }
}
