/** The queue report, and rankings of waste. */
@NullMarked
package org.jobverdict.console.reports;

import org.jspecify.annotations.NullMarked;
