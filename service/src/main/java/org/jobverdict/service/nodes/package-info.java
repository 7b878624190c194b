/** Snapshots of nodes and services, and the intervals and outages that follow from them. */
@NullMarked
package org.jobverdict.service.nodes;

import org.jspecify.annotations.NullMarked;
