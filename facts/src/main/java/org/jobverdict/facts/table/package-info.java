/** Keeps the rows of a large input compactly until its jobs can be folded. */
@NullMarked
package org.jobverdict.facts.table;

import org.jspecify.annotations.NullMarked;
