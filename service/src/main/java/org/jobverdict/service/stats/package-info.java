/** Monthly statistics, the same figures for any period, and rankings of waste. */
@NullMarked
package org.jobverdict.service.stats;

import org.jspecify.annotations.NullMarked;
