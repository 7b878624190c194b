/** Writes the whole database into one file, and reads such a file back. */
@NullMarked
package org.jobverdict.service.backup;

import org.jspecify.annotations.NullMarked;
