/**
 * Incidents that cluster rules suggest. Each day is searched by itself, with a rule's longest
 * window of history on either side, so what is found does not depend on the order in which data
 * came. The findings of neighbouring days are then joined.
 */
@NullMarked
package org.jobverdict.service.suggestions;

import org.jspecify.annotations.NullMarked;
