/** What all sources of data share: their settings, their status and their checks. */
@NullMarked
package org.jobverdict.service.sources;

import org.jspecify.annotations.NullMarked;
