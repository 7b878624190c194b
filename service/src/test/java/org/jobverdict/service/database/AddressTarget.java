package org.jobverdict.service.database;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The fuzz target for the URL of a database. Nothing is connected to. */
public final class AddressTarget {
  private AddressTarget() {}

  public static boolean accepts(byte[] input) {
    return !Address.parse(new String(input, UTF_8)).host().isEmpty();
  }
}
