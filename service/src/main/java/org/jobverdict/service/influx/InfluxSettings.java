package org.jobverdict.service.influx;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.remote.Endpoint;
import org.jobverdict.service.settings.Secret;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One cluster's InfluxDB.
 *
 * @param databases each a name, or name/policy for another retention policy than its default
 * @param tags the values that tell this cluster's series from those of others
 */
record InfluxSettings(
    String url,
    @DefaultValue("telegraf") List<String> databases,
    @DefaultValue Map<String, String> tags,
    @Nullable Secret token,
    @Nullable String user,
    @Nullable Secret password,
    @DefaultValue("30s") Duration timeout,
    @DefaultValue("4") int concurrency)
    implements Endpoint {
  static final Product PRODUCT = new Product("InfluxDB", "influxdb", "/query", "Token", "tags");

  InfluxSettings {
    Endpoint.check(url, token, user, password, timeout, concurrency);
    require(
        !databases.isEmpty() && databases.stream().allMatch(name -> name.matches("[^/]+(/.+)?")),
        "databases must be names such as telegraf, or telegraf/year with a retention policy");
    databases = List.copyOf(databases);
    tags = Map.copyOf(tags);
  }

  @Override
  public Product product() {
    return PRODUCT;
  }
}
