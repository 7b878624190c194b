/** Incidents, their reasons and their impact, and what they and node outages mean for a job. */
@NullMarked
package org.jobverdict.service.incidents;

import org.jspecify.annotations.NullMarked;
