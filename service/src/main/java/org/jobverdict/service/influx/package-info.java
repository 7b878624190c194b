/** Series read from InfluxDB, in InfluxQL. */
@NullMarked
package org.jobverdict.service.influx;

import org.jspecify.annotations.NullMarked;
