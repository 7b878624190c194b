/** What all routes share: problem documents, limits and JSON. */
@NullMarked
package org.jobverdict.service.web;

import org.jspecify.annotations.NullMarked;
