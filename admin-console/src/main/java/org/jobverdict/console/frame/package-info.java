/** What every page stands on: the visit, the API, links, charts and figures in words. */
@NullMarked
package org.jobverdict.console.frame;

import org.jspecify.annotations.NullMarked;
