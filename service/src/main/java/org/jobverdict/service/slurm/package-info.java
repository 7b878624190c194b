/** Follows a cluster's Slurm, by its commands or by slurmrestd. */
@NullMarked
package org.jobverdict.service.slurm;

import org.jspecify.annotations.NullMarked;
