/** Signing in, and the guards of the console's requests. */
@NullMarked
package org.jobverdict.console.signin;

import org.jspecify.annotations.NullMarked;
