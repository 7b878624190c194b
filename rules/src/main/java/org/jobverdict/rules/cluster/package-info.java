/**
 * Counts a cluster's events over the windows of its rules, and joins their matches into
 * suggestions.
 */
@NullMarked
package org.jobverdict.rules.cluster;

import org.jspecify.annotations.NullMarked;
