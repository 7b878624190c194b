/** Rule files, the rule set that judges by them, and their tests. */
@NullMarked
package org.jobverdict.rules;

import org.jspecify.annotations.NullMarked;
