/** The states of nodes, as snapshots show them and over time. */
@NullMarked
package org.jobverdict.facts.node;

import org.jspecify.annotations.NullMarked;
