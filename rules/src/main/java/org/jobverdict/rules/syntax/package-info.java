/** The checked form of a rule, and everything that a rule may name. */
@NullMarked
package org.jobverdict.rules.syntax;

import org.jspecify.annotations.NullMarked;
