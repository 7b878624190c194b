/** Reads the configuration into records, and refuses what none of them takes. */
@NullMarked
package org.jobverdict.service.settings;

import org.jspecify.annotations.NullMarked;
