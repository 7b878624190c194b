/** Adds verdicts up, and says where a cluster's time went. */
@NullMarked
package org.jobverdict.cli.summary;

import org.jspecify.annotations.NullMarked;
