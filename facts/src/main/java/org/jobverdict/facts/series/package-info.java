/** Time series, and how they become the metrics of one job. */
@NullMarked
package org.jobverdict.facts.series;

import org.jspecify.annotations.NullMarked;
