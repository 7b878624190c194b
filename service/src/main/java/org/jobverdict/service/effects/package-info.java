/** Whether mail, cancellations and consultations helped. */
@NullMarked
package org.jobverdict.service.effects;

import org.jspecify.annotations.NullMarked;
