package org.jobverdict.service.prometheus;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jobverdict.service.remote.Endpoint;
import org.jobverdict.service.settings.Secret;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One cluster's Prometheus.
 *
 * @param selector what tells this cluster's series from those of others
 * @param queries the site's own, by the name of the metric
 */
record PrometheusSettings(
    String url,
    @Nullable Secret token,
    @Nullable String user,
    @Nullable Secret password,
    @Nullable String tenant,
    @DefaultValue("30s") Duration timeout,
    @DefaultValue("4") int concurrency,
    @DefaultValue("") String selector,
    @DefaultValue("instance") String nodeLabel,
    @DefaultValue({"node-exporter", "jobstats-cgroup", "jobstats-gpu", "dcgm-exporter"})
        Set<Exporter> presets,
    @DefaultValue Map<String, SiteQuery> queries)
    implements Endpoint {
  static final Product PRODUCT =
      new Product("Prometheus", "prometheus", "/api/v1/query", "Bearer", "selector");

  PrometheusSettings {
    Endpoint.check(url, token, user, password, timeout, concurrency);
    selector = PromQl.matchers(selector);
    require(PromQl.isLabel(nodeLabel), "node-label must be the name of a label");
    require(tenant == null || tenant.matches("[!-~]+"), "tenant must be one word");
    presets = Set.copyOf(presets);
    queries = Map.copyOf(queries);
    for (String name : queries.keySet()) {
      require(
          name.matches("[a-z][a-z0-9-]{0,63}"),
          "a name under queries has small letters, digits and hyphens, unlike " + name);
    }
  }

  @Override
  public Product product() {
    return PRODUCT;
  }

  @Override
  public Map<String, String> headers() {
    return tenant == null ? Map.of() : Map.of("X-Scope-OrgID", tenant);
  }

  /** The matcher, and those that pick the cluster. */
  String within(String matcher) {
    return selector.isEmpty() ? matcher : matcher + "," + selector;
  }

  String nodeLabelOf(SiteQuery query) {
    String own = query.nodeLabel();
    return own == null ? nodeLabel : own;
  }
}
