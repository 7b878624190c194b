/** What the rules found for a job, why, and how it is written out. */
@NullMarked
package org.jobverdict.rules.verdict;

import org.jspecify.annotations.NullMarked;
