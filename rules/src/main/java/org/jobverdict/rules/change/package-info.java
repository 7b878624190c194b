/** Compares and merges versions of a rule set. */
@NullMarked
package org.jobverdict.rules.change;

import org.jspecify.annotations.NullMarked;
