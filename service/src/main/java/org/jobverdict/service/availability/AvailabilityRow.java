package org.jobverdict.service.availability;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.node.history.Availability;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;

/**
 * A line of a report.
 *
 * @param partition null for all partitions
 * @param node a node or a list of nodes; null for all
 */
record AvailabilityRow(
    String cluster,
    @Nullable String partition,
    @Nullable String node,
    Instant from,
    Instant to,
    @JsonUnwrapped Availability figures) {

  static final List<String> COLUMNS = RecordListings.columns(AvailabilityRow.class);
}
