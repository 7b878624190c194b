/** An invented cluster, printed as sacct would print it, for the demo, tests and benchmarks. */
@NullMarked
package org.jobverdict.sample;

import org.jspecify.annotations.NullMarked;
