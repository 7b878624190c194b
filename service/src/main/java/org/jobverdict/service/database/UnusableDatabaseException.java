package org.jobverdict.service.database;

/** The service cannot start on this database. The message is one sentence, free of secrets. */
public final class UnusableDatabaseException extends RuntimeException {
  UnusableDatabaseException(String sentence) {
    super(sentence);
  }

  UnusableDatabaseException(String sentence, Throwable cause) {
    super(sentence, cause);
  }
}
