package org.jobverdict.service.sources;

import java.time.ZoneId;
import java.util.Map;
import org.jobverdict.service.clusters.ClusterZones;
import org.jobverdict.service.clusters.Clusters;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Gives clusters their configured zones, before any source is polled or any request comes. */
@Component
final class ConfiguredZones implements SmartInitializingSingleton {
  private final Map<String, ZoneId> configured;
  private final Clusters clusters;
  private final ClusterZones zones;

  ConfiguredZones(Environment configuration, Clusters clusters, ClusterZones zones) {
    configured = ClusterSettings.zones(configuration);
    this.clusters = clusters;
    this.zones = zones;
  }

  @Override
  public void afterSingletonsInstantiated() {
    configured.forEach(
        (name, zone) ->
            clusters
                .find(name)
                .filter(cluster -> cluster.zoneSet() && cluster.zone().equals(zone))
                .switchIfEmpty(zones.set(name, zone, "configuration"))
                .block());
  }
}
