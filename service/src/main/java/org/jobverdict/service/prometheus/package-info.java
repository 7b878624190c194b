/** Series read from Prometheus, or from whatever speaks its query API. */
@NullMarked
package org.jobverdict.service.prometheus;

import org.jspecify.annotations.NullMarked;
