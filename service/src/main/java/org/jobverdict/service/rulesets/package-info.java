/** The stored versions of the rules, and which of them is active. */
@NullMarked
package org.jobverdict.service.rulesets;

import org.jspecify.annotations.NullMarked;
