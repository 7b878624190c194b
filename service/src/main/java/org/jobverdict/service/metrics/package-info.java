/**
 * From series to the stored metrics of jobs, their charts, their recent window and their stalls.
 */
@NullMarked
package org.jobverdict.service.metrics;

import org.jspecify.annotations.NullMarked;
