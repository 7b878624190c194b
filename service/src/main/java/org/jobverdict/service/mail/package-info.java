/** The outbox, its templates, and delivery by SMTP and to a webhook. */
@NullMarked
package org.jobverdict.service.mail;

import org.jspecify.annotations.NullMarked;
