/** What is known of a job, how records of it merge, and the facts that rules see. */
@NullMarked
package org.jobverdict.facts.job;

import org.jspecify.annotations.NullMarked;
