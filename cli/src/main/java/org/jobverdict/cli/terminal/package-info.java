/** Text for people: safe to print, laid out in columns, and the same in every locale. */
@NullMarked
package org.jobverdict.cli.terminal;

import org.jspecify.annotations.NullMarked;
