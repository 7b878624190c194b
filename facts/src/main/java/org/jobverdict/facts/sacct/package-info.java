/** The text that sacct prints, delimited or in fixed width. */
@NullMarked
package org.jobverdict.facts.sacct;

import org.jspecify.annotations.NullMarked;
