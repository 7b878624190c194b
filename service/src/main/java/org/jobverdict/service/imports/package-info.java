/** Job files sent over HTTP, to be stored or only judged. */
@NullMarked
package org.jobverdict.service.imports;

import org.jspecify.annotations.NullMarked;
