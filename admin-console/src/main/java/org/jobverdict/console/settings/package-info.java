/** Policies with their brakes, and the templates of mails. */
@NullMarked
package org.jobverdict.console.settings;

import org.jspecify.annotations.NullMarked;
