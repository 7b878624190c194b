/** The clusters that share this service, their settings, and the lock that orders their writers. */
@NullMarked
package org.jobverdict.service.clusters;

import org.jspecify.annotations.NullMarked;
