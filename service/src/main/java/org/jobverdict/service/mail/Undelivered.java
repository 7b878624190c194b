package org.jobverdict.service.mail;

/** Why a try came to nothing. The message is a sentence without secrets. */
final class Undelivered extends RuntimeException {
  private final boolean forGood;

  private Undelivered(String sentence, boolean forGood) {
    super(sentence, null, false, false);
    this.forGood = forGood;
  }

  static Undelivered forNow(String sentence) {
    return new Undelivered(sentence, false);
  }

  static Undelivered forGood(String sentence) {
    return new Undelivered(sentence, true);
  }

  boolean isForGood() {
    return forGood;
  }
}
