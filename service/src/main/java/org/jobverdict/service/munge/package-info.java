/** Lets users of the cluster prove who they are with a MUNGE credential. */
@NullMarked
package org.jobverdict.service.munge;

import org.jspecify.annotations.NullMarked;
