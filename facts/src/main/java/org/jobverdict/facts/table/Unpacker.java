package org.jobverdict.facts.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Packer} wrote, in the same order. */
final class Unpacker {
  private final Words words;
  private final byte[] bytes;
  private int position;

  Unpacker(Words words, byte[] bytes, int position) {
    this.words = words;
    this.bytes = bytes;
    this.position = position;
  }

  long varint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  double number() {
    long mark = varint();
    if (mark == Packer.ABSENT) {
      return Double.NaN;
    }
    return mark == Packer.FRACTION
        ? Double.longBitsToDouble(varint())
        : (double) (mark - Packer.FIRST_WHOLE);
  }

  @Nullable Double decimal() {
    double value = number();
    return Double.isNaN(value) ? null : value;
  }

  @Nullable Long whole() {
    long mark = varint();
    return mark == Packer.ABSENT ? null : mark - 1;
  }

  @Nullable Integer count() {
    long mark = varint();
    return mark == Packer.ABSENT ? null : (int) (mark - 1);
  }

  @Nullable Boolean flag() {
    Integer value = count();
    return value == null ? null : value == 1;
  }

  @Nullable Instant time() {
    Long seconds = whole();
    return seconds == null ? null : Instant.ofEpochSecond(seconds);
  }

  @Nullable String word() {
    Integer number = count();
    return number == null ? null : words.get(number);
  }

  String presentWord() {
    return Objects.requireNonNull(word());
  }

  <E extends Enum<E>> @Nullable E constant(Class<E> type) {
    String name = word();
    return name == null ? null : Enum.valueOf(type, name);
  }

  @Nullable String text() {
    Integer length = count();
    if (length == null) {
      return null;
    }
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }
}
