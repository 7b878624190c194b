/**
 * Which running jobs are warned and cancelled, and when: stored, audited, and tried on the past.
 */
@NullMarked
package org.jobverdict.service.policies;

import org.jspecify.annotations.NullMarked;
