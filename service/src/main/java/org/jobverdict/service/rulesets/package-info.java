/** The rules by which the service judges. */
@NullMarked
package org.jobverdict.service.rulesets;

import org.jspecify.annotations.NullMarked;
