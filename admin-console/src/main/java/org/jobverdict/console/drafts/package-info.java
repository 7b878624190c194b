/** A change of the rules from text to publication: the editor, the review and the history. */
@NullMarked
package org.jobverdict.console.drafts;

import org.jspecify.annotations.NullMarked;
