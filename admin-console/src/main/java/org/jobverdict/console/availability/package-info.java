/** The state of a cluster's nodes, now and over time. */
@NullMarked
package org.jobverdict.console.availability;

import org.jspecify.annotations.NullMarked;
