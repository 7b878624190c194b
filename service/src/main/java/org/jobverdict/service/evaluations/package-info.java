/** Judging stored jobs again: on request, periodically, and when their facts change. */
@NullMarked
package org.jobverdict.service.evaluations;

import org.jspecify.annotations.NullMarked;
