package org.jobverdict.service.mail;

/** Why a try came to nothing. The message is a sentence without secrets. */
final class Undelivered extends RuntimeException {
  private final boolean forGood;
  private final boolean forAll;

  private Undelivered(String sentence, boolean forGood, boolean forAll) {
    super(sentence, null, false, false);
    this.forGood = forGood;
    this.forAll = forAll;
  }

  static Undelivered forNow(String sentence) {
    return new Undelivered(sentence, false, false);
  }

  /** For now, and any other mail would fare no better. */
  static Undelivered forAll(String sentence) {
    return new Undelivered(sentence, false, true);
  }

  static Undelivered forGood(String sentence) {
    return new Undelivered(sentence, true, false);
  }

  boolean isForAll() {
    return forAll;
  }

  boolean isForGood() {
    return forGood;
  }
}
