/** What the sources that ask another server over HTTP have in common. */
@NullMarked
package org.jobverdict.service.remote;

import org.jspecify.annotations.NullMarked;
