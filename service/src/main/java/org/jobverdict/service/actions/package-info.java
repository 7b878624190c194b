/** The watch over running jobs: warnings, cancellations, and all that holds them back. */
@NullMarked
package org.jobverdict.service.actions;

import org.jspecify.annotations.NullMarked;
