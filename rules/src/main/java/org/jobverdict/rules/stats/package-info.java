/** Verdicts summed up by month, and how such sums are written out. */
@NullMarked
package org.jobverdict.rules.stats;

import org.jspecify.annotations.NullMarked;
