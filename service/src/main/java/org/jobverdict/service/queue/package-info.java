/** The queue report of a cluster's stored jobs. */
@NullMarked
package org.jobverdict.service.queue;

import org.jspecify.annotations.NullMarked;
