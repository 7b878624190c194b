/** A service of its own with an invented cluster, for {@code serve --demo}. */
@NullMarked
package org.jobverdict.console.demo;

import org.jspecify.annotations.NullMarked;
