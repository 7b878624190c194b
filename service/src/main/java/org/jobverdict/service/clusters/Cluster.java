package org.jobverdict.service.clusters;

import java.time.ZoneId;

/**
 * A cluster's settings.
 *
 * @param zone in which its dumps give times and its months begin; UTC until it is set
 * @param zoneSet whether an import or an administrator has set the zone
 */
public record Cluster(String name, ZoneId zone, boolean zoneSet) {}
