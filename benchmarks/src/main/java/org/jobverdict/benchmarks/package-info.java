/** Measures the product from outside, through its launcher and its API, beside baselines. */
@NullMarked
package org.jobverdict.benchmarks;

import org.jspecify.annotations.NullMarked;
