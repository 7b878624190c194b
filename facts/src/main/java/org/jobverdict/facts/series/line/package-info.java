/** InfluxDB's line protocol. */
@NullMarked
package org.jobverdict.facts.series.line;

import org.jspecify.annotations.NullMarked;
