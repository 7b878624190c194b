/** The queue report: how long jobs waited and ran, and how many did at each time. */
@NullMarked
package org.jobverdict.facts.queue;

import org.jspecify.annotations.NullMarked;
