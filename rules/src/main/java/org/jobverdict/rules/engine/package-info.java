/** Matches checked rules with Drools, and explains the result. */
@NullMarked
package org.jobverdict.rules.engine;

import org.jspecify.annotations.NullMarked;
