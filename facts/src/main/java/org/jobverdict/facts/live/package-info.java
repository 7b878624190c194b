/** What Slurm tells of a job only while it runs. */
@NullMarked
package org.jobverdict.facts.live;

import org.jspecify.annotations.NullMarked;
