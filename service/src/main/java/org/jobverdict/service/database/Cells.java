package org.jobverdict.service.database;

import static java.util.Objects.requireNonNull;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Reads columns that are never null. */
public final class Cells {
  private Cells() {}

  public static <T> T of(Readable row, String column, Class<T> type) {
    return requireNonNull(row.get(column, type));
  }

  public static <T> T of(Readable row, int index, Class<T> type) {
    return requireNonNull(row.get(index, type));
  }

  /** Of any type, so that an id can be read as text too. */
  public static String text(Readable row, String column) {
    return requireNonNull(row.get(column)).toString();
  }

  public static long whole(Readable row, String column) {
    return of(row, column, Long.class);
  }

  public static int number(Readable row, String column) {
    return of(row, column, Integer.class);
  }

  public static boolean flag(Readable row, String column) {
    return of(row, column, Boolean.class);
  }

  public static byte[] bytes(Readable row, String column) {
    return of(row, column, byte[].class);
  }

  public static Instant time(Readable row, String column) {
    return of(row, column, Instant.class);
  }

  /** SQL for a time as a number, for {@link #ofMicros}: the driver parses times slowly. */
  public static String micros(String time) {
    return "cast(extract(epoch from " + time + ") * 1000000 as bigint)";
  }

  public static Instant ofMicros(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
