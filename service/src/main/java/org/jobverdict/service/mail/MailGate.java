package org.jobverdict.service.mail;

import reactor.core.publisher.Mono;

/** Beans that are asked just before each send. */
public interface MailGate {
  /** A mail that is held waits, until it expires. So does one whose gate fails. */
  Mono<Boolean> holds(Mail mail);
}
