package org.jobverdict.service.series;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jobverdict.facts.series.SeriesKey;

/**
 * The stored form of some series of one node: their keys, and one row of numbers.
 *
 * <p>A whole number is kept as its difference from the one before, and a fraction as the bits in
 * which it differs. Then come the first bytes of all numbers, the second bytes, and so on, which
 * gives deflate long runs of zeros.
 */
final class Block {
  private static final int VERSION = 1;
  private static final List<Function<SeriesKey, String>> KEY_COLUMNS =
      List.of(SeriesKey::name, SeriesKey::part, SeriesKey::job);

  private Block() {}

  /** Takes numbers in the order in which a {@link Reader} is to ask for them. */
  static final class Writer {
    private long[] numbers = new long[1024];
    private int size;
    private long lastSecond;
    private long lastBits;

    void count(long number) {
      if (size == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * size);
      }
      numbers[size++] = number;
    }

    void second(long second) {
      long difference = second - lastSecond;
      count((difference << 1) ^ (difference >> 63));
      lastSecond = second;
    }

    void value(double value) {
      long bits = Double.doubleToLongBits(value);
      count(bits ^ lastBits);
      lastBits = bits;
    }

    /** Keeps seven digits of a fraction. The rest is noise, and would double the size. */
    void roundedValue(double value) {
      value(
          value == Math.rint(value) || Math.abs(value) > Float.MAX_VALUE
              ? value
              : (double) (float) value);
    }

    /** No key may hold a line break. */
    byte[] bytes(List<SeriesKey> keys) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      Deflater deflater = new Deflater(Deflater.BEST_SPEED);
      try (var out = new DataOutputStream(new DeflaterOutputStream(packed, deflater, 1 << 13))) {
        out.writeByte(VERSION);
        for (Function<SeriesKey, String> column : KEY_COLUMNS) {
          byte[] text = keys.stream().map(column).collect(Collectors.joining("\n")).getBytes(UTF_8);
          out.writeInt(text.length);
          out.write(text);
        }
        out.writeInt(keys.size());
        out.writeInt(size);
        byte[] plane = new byte[size];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
          for (int i = 0; i < size; i++) {
            plane[i] = (byte) (numbers[i] >>> shift);
          }
          out.write(plane);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        deflater.end();
      }
      return packed.toByteArray();
    }
  }

  /** Gives back what a {@link Writer} took. */
  static final class Reader {
    private final SeriesKey[] keys;
    private final long[] numbers;
    private int at;
    private long lastSecond;
    private long lastBits;

    Reader(String node, byte[] bytes) {
      try (var in = new DataInputStream(new InflaterInputStream(new ByteArrayInputStream(bytes)))) {
        if (in.readByte() != VERSION) {
          throw new IOException("the block was written by a later version");
        }
        String[] names = column(in);
        String[] parts = column(in);
        String[] jobs = column(in);
        keys = new SeriesKey[in.readInt()];
        Arrays.setAll(keys, i -> new SeriesKey(node, names[i], parts[i], jobs[i]));
        numbers = new long[in.readInt()];
        byte[] plane = new byte[numbers.length];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
          in.readFully(plane);
          for (int i = 0; i < plane.length; i++) {
            numbers[i] |= (plane[i] & 0xffL) << shift;
          }
        }
        // Only the end of the stream has its checksum checked.
        if (in.read() >= 0) {
          throw new IOException("the block goes on after its end");
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Stored series of " + node + " cannot be read", e);
      }
    }

    private static String[] column(DataInputStream in) throws IOException {
      return new String(in.readNBytes(in.readInt()), UTF_8).split("\n", -1);
    }

    List<SeriesKey> keys() {
      return Arrays.asList(keys);
    }

    int count() {
      return (int) numbers[at++];
    }

    long second() {
      long folded = numbers[at++];
      lastSecond += (folded >>> 1) ^ -(folded & 1);
      return lastSecond;
    }

    double value() {
      lastBits ^= numbers[at++];
      return Double.longBitsToDouble(lastBits);
    }
  }
}
