/** Tells one job's story to its owner. */
@NullMarked
package org.jobverdict.cli.explain;

import org.jspecify.annotations.NullMarked;
