/** Settings: local logins, tokens and the audit log. */
@NullMarked
package org.jobverdict.console.accounts;

import org.jspecify.annotations.NullMarked;
