/** ClusterCockpit's job archives. */
@NullMarked
package org.jobverdict.facts.cockpit;

import org.jspecify.annotations.NullMarked;
