/** Time series: what every source of them offers, and the store for those that are pushed to us. */
@NullMarked
package org.jobverdict.service.series;

import org.jspecify.annotations.NullMarked;
