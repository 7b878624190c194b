/** Who is calling, and what they may do. */
@NullMarked
package org.jobverdict.service.access;

import org.jspecify.annotations.NullMarked;
