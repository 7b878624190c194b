/** The first page of a cluster. */
@NullMarked
package org.jobverdict.console.overview;

import org.jspecify.annotations.NullMarked;
