/** Completes the OpenAPI document that springdoc derives from the routes. */
@NullMarked
package org.jobverdict.service.openapi;

import org.jspecify.annotations.NullMarked;
