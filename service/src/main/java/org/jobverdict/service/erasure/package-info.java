/** Erases one user's personal data, and keeps their jobs in the totals under a meaningless name. */
@NullMarked
package org.jobverdict.service.erasure;

import org.jspecify.annotations.NullMarked;
