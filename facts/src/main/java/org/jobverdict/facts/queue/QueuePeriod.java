package org.jobverdict.facts.queue;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of time that a report covers, and its steps.
 *
 * @param from included; null to begin with the first job
 * @param to not included; null to end with the last
 * @param step null for an hour, or a longer one where hours would be too many
 * @param zone in which days and months are counted
 */
public record QueuePeriod(
    @Nullable Instant from, @Nullable Instant to, @Nullable TemporalAmount step, ZoneId zone) {

  /** Eleven years of hours, or two months of minutes. */
  static final int MAX_STEPS = 100_000;

  private static final int MAX_STEP_YEARS = 100;
  private static final List<TemporalAmount> DEFAULT_STEPS =
      List.of(Duration.ofHours(1), Period.ofDays(1), Period.ofMonths(1));

  /** The step is too short for the period. */
  public static final class TooManyStepsException extends IllegalArgumentException {
    TooManyStepsException() {
      super(
          "The period has more than the limit of 100,000 steps; give a longer step or a shorter period.");
    }
  }

  /** The times of the series in Unix seconds: the start, each step after it, and the end. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and searched for every job.
  record Points(long[] seconds, TemporalAmount step) {}

  /** Jobs' times are whole seconds, so rounding the bounds up changes nobody's side of them. */
  public QueuePeriod {
    from = from == null ? null : from.plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
    to = to == null ? null : to.plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
  }

  /**
   * An ISO 8601 duration. Days, weeks, months and years are the calendar's.
   *
   * @throws IllegalArgumentException with a complaint that continues a sentence about the text
   */
  public static TemporalAmount parseStep(String text) {
    try {
      if (text.toUpperCase(Locale.ROOT).contains("T")) {
        Duration time = Duration.parse(text);
        if (time.toSeconds() > 0
            && time.toNanosPart() == 0
            && time.toDays() <= MAX_STEP_YEARS * 366) {
          return time;
        }
      } else {
        Period dates = Period.parse(text);
        boolean bounded =
            dates.toTotalMonths() <= MAX_STEP_YEARS * 12
                && dates.get(ChronoUnit.DAYS) <= MAX_STEP_YEARS * 366;
        if (!dates.isZero() && !dates.isNegative() && bounded) {
          return dates;
        }
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException("is not a duration such as PT15M, PT1H, P1D or P1M", e);
    }
    throw new IllegalArgumentException(
        "is not a step of whole seconds, from 1 second to 100 years");
  }

  /** Whether the job was submitted in the period, or carried over into it. */
  public boolean concerns(QueueJob job) {
    return (to == null || job.submit().isBefore(to))
        && (from == null || job.left() == null || !job.left().isBefore(from));
  }

  boolean saw(Instant submit) {
    return from == null || !submit.isBefore(from);
  }

  Points points(@Nullable QueueSpan jobs) {
    Instant first = from != null ? from : jobs == null ? null : jobs.first();
    Instant last = to != null ? to : jobs == null ? null : jobs.last();
    List<TemporalAmount> steps = step == null ? DEFAULT_STEPS : List.of(step);
    if (first == null || last == null) {
      return new Points(new long[0], steps.get(0));
    }
    for (TemporalAmount tried : steps) {
      long[] seconds = points(first.atZone(zone), QueueJob.later(first, last), tried);
      if (seconds.length <= MAX_STEPS + 1) {
        return new Points(seconds, tried);
      }
    }
    throw new TooManyStepsException();
  }

  /** Each is counted from the first, so that months from the 31st do not drift to the 28th. */
  private static long[] points(ZonedDateTime first, Instant last, TemporalAmount step) {
    LongStream.Builder points = LongStream.builder();
    for (int count = 0; count <= MAX_STEPS; count++) {
      long second =
          step instanceof Period dates
              ? first.plus(dates.multipliedBy(count)).toEpochSecond()
              : first.toEpochSecond() + count * Duration.from(step).toSeconds();
      if (second >= last.getEpochSecond()) {
        break;
      }
      points.add(second);
    }
    return points.add(last.getEpochSecond()).build().toArray();
  }
}
