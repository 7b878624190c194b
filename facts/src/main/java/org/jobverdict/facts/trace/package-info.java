/** Readers for workload traces: the Standard Workload Format and Maui's. */
@NullMarked
package org.jobverdict.facts.trace;

import org.jspecify.annotations.NullMarked;
