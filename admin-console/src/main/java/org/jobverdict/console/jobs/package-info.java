/** What every user comes for: the list of jobs, a job, a user's year, and disputes. */
@NullMarked
package org.jobverdict.console.jobs;

import org.jspecify.annotations.NullMarked;
