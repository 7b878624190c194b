/** Incidents, their links to jobs, and the history in which rules look for new ones. */
@NullMarked
package org.jobverdict.facts.incident;

import org.jspecify.annotations.NullMarked;
