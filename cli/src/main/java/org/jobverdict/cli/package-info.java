/** The commands, their flags and their exit statuses. */
@NullMarked
package org.jobverdict.cli;

import org.jspecify.annotations.NullMarked;
