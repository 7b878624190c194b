/** Incidents and suggestions: the list, one of them, and the form. */
@NullMarked
package org.jobverdict.console.incidents;

import org.jspecify.annotations.NullMarked;
