package org.jobverdict.facts.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes values in few bytes. {@link Unpacker} reads them back exactly. */
final class Packer {
  static final int ABSENT = 0;
  static final int FRACTION = 1;
  static final int FIRST_WHOLE = 2;

  private static final int LONGEST_VARINT = 10;

  private final Words words;
  private byte[] bytes = new byte[1024];
  private int length;

  Packer(Words words) {
    this.words = words;
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
  }

  void varint(long value) {
    room(LONGEST_VARINT);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[length++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[length++] = (byte) rest;
  }

  /** Nearly all figures are whole or NaN, and take a few bytes in place of eight. */
  void number(double value) {
    if (Double.isNaN(value)) {
      varint(ABSENT);
    } else if (value >= 0 && value < 0x1p53 && value == Math.rint(value)) {
      varint((long) value + FIRST_WHOLE);
    } else {
      varint(FRACTION);
      varint(Double.doubleToLongBits(value));
    }
  }

  void decimal(@Nullable Double value) {
    number(value == null ? Double.NaN : value);
  }

  /** The value must not be negative. */
  void whole(@Nullable Number value) {
    varint(value == null ? ABSENT : value.longValue() + 1);
  }

  void flag(@Nullable Boolean value) {
    whole(value == null ? null : value ? 1 : 0);
  }

  void time(@Nullable Instant value) {
    whole(value == null ? null : value.getEpochSecond());
  }

  /** A text that many jobs share, such as a user's name. */
  void word(@Nullable String value) {
    whole(value == null ? null : words.numberOf(value));
  }

  void constant(@Nullable Enum<?> value) {
    word(value == null ? null : value.name());
  }

  void text(@Nullable String value) {
    byte[] encoded = value == null ? null : value.getBytes(UTF_8);
    whole(encoded == null ? null : encoded.length);
    if (encoded != null) {
      room(encoded.length);
      System.arraycopy(encoded, 0, bytes, length, encoded.length);
      length += encoded.length;
    }
  }

  private void room(int needed) {
    if (length + needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + needed));
    }
  }
}
