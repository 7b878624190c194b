/** Slurm's accounting JSON, Jobstats summaries and our own JSON Lines. */
@NullMarked
package org.jobverdict.facts.json;

import org.jspecify.annotations.NullMarked;
