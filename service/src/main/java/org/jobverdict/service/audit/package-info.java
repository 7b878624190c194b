/** Who changed what, and when. */
@NullMarked
package org.jobverdict.service.audit;

import org.jspecify.annotations.NullMarked;
