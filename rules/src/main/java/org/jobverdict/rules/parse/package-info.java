/** Turns DRL into checked rules, and refuses whatever is not on the allow-list. */
@NullMarked
package org.jobverdict.rules.parse;

import org.jspecify.annotations.NullMarked;
