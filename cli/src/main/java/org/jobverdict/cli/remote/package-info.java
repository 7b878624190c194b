/** Talks to a running service, with the JDK's own client. */
@NullMarked
package org.jobverdict.cli.remote;

import org.jspecify.annotations.NullMarked;
