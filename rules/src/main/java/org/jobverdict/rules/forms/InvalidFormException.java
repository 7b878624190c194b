package org.jobverdict.rules.forms;

/** An edit that cannot be made. The message starts with the field that is at fault. */
public final class InvalidFormException extends RuntimeException {
  private final String field;

  InvalidFormException(String field, String complaint) {
    super(field + ": " + complaint);
    this.field = field;
  }

  /** Such as {@code high} or {@code conditions[2].value}. */
  public String field() {
    return field;
  }
}
