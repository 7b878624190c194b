/** Fills a job's figures into advice. */
@NullMarked
package org.jobverdict.rules.advice;

import org.jspecify.annotations.NullMarked;
