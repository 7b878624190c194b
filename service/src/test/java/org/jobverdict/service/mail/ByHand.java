package org.jobverdict.service.mail;

import org.jobverdict.service.TestService;

/** Sends in the caller's thread, for a test that has put off the task send-mail. */
public final class ByHand {
  private ByHand() {}

  public static void mailOne(TestService service) {
    service.bean(Courier.class).mailOne();
  }
}
