/** What all readers share: options, lines, problems, and the spellings of values. */
@NullMarked
package org.jobverdict.facts.text;

import org.jspecify.annotations.NullMarked;
