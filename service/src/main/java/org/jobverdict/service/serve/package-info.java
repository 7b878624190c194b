/** Starts and stops the service for a caller that knows nothing of Spring. */
@NullMarked
package org.jobverdict.service.serve;

import org.jspecify.annotations.NullMarked;
