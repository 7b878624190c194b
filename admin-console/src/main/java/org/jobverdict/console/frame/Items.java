package org.jobverdict.console.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list of the API.
 *
 * @param next the cursor of the following page; null on the last
 */
public record Items<T>(List<T> items, @Nullable String next) {}
