/** Follows a cluster's Slurm and cancels runs, by its commands or by slurmrestd. */
@NullMarked
package org.jobverdict.service.slurm;

import org.jspecify.annotations.NullMarked;
