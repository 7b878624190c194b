/** Users' objections to verdicts, and the staff's decisions. */
@NullMarked
package org.jobverdict.service.disputes;

import org.jspecify.annotations.NullMarked;
