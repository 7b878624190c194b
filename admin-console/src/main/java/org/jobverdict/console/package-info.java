/** The console: one package for each group of pages. */
@NullMarked
package org.jobverdict.console;

import org.jspecify.annotations.NullMarked;
