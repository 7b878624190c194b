package org.jobverdict.service.access;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** Makes and hashes random secrets. They are too long to guess, so a fast hash is enough. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern TOKEN = Pattern.compile("jv_[0-9a-f]{64}");

  private Secrets() {}

  /** The prefix lets a scanner for leaked secrets know it. */
  static String token() {
    return "jv_" + random(32);
  }

  static boolean isToken(String text) {
    return TOKEN.matcher(text).matches();
  }

  /** For a link in a mail. */
  public static String linkSecret() {
    return random(20);
  }

  static String password() {
    return random(12);
  }

  private static String random(int bytes) {
    byte[] secret = new byte[bytes];
    RANDOM.nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  public static String sha256(String secret) {
    return DigestUtils.sha256Hex(secret);
  }
}
