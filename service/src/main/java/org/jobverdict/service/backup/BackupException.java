package org.jobverdict.service.backup;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.database.Migrations;

/** A backup or restore was not made. The message is one sentence. */
public final class BackupException extends RuntimeException {
  BackupException(String sentence) {
    super(sentence);
  }

  private BackupException(String sentence, Throwable cause) {
    super(sentence, cause);
  }

  static BackupException damaged(String how) {
    return new BackupException("The backup is damaged (" + how + "); nothing was restored.");
  }

  /** The sentence has a %s for what the database said. */
  static BackupException ofDatabase(String sentence, Exception failure) {
    return new BackupException(
        sentence.formatted(Migrations.firstSentence(ExceptionUtils.getRootCause(failure))),
        failure);
  }
}
