/** Rules as structured data, and edits of that data that rewrite the DRL in place. */
@NullMarked
package org.jobverdict.rules.forms;

import org.jspecify.annotations.NullMarked;
