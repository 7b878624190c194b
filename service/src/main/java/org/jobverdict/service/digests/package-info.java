/**
 * Mail that goes by the calendar: digests and statistics for users, and reports for administrators.
 */
@NullMarked
package org.jobverdict.service.digests;

import org.jspecify.annotations.NullMarked;
