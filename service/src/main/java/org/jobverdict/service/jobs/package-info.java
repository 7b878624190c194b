/** Stored jobs with their attributes and verdicts. */
@NullMarked
package org.jobverdict.service.jobs;

import org.jspecify.annotations.NullMarked;
