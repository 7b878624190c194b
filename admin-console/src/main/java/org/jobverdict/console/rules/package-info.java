/** The rules of a version at a glance, and a form for each. */
@NullMarked
package org.jobverdict.console.rules;

import org.jspecify.annotations.NullMarked;
