/** The arithmetic of intervals, outages and availability. Times are milliseconds since 1970. */
@NullMarked
package org.jobverdict.facts.node.history;

import org.jspecify.annotations.NullMarked;
