/** Recognises a job file from its content and reads it. */
@NullMarked
package org.jobverdict.facts.read;

import org.jspecify.annotations.NullMarked;
