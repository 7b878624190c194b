package org.jobverdict.facts.text;

/** One record cannot be read. Has no stack trace: readers try several readings of an odd line. */
public final class BadRecordException extends IllegalArgumentException {
  private static final int EXCERPT_LENGTH = 60;

  private final String complaint;

  public BadRecordException(String complaint) {
    super(complaint);
    this.complaint = complaint;
  }

  /** A complaint about a value, such as {@code "12x" is not a size}. */
  public static BadRecordException about(String value, String complaint) {
    return new BadRecordException(quote(value) + " " + complaint);
  }

  /** The start of a value in quotes, on one line. */
  public static String quote(String value) {
    String start =
        value.length() > EXCERPT_LENGTH ? value.substring(0, EXCERPT_LENGTH) + "..." : value;
    return '"' + start.replace('\n', ' ') + '"';
  }

  /** The same complaint, naming the column or key that held the value. */
  public BadRecordException in(String field) {
    return new BadRecordException(field + ": " + complaint);
  }

  @Override
  public String getMessage() {
    return complaint;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
