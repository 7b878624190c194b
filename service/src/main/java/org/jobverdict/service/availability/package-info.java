/** Availability reports, from outages, observed time and incidents. */
@NullMarked
package org.jobverdict.service.availability;

import org.jspecify.annotations.NullMarked;
