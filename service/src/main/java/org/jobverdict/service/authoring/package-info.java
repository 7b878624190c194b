/** Changing the rules: drafts, trying them out, and publishing them. */
@NullMarked
package org.jobverdict.service.authoring;

import org.jspecify.annotations.NullMarked;
