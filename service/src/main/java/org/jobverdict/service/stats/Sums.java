package org.jobverdict.service.stats;

import static java.util.stream.Collectors.joining;

import io.r2dbc.spi.Readable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.database.Cells;

/** The SQL that adds up stored rows or jobs. What a job adds is defined in the migration. */
public final class Sums {
  /** Each job, beside what it adds. */
  public static final String OF_JOBS =
      "job cross join job_sums(job.outcome, job.category, job.cores, job.gpus, job.elapsed_seconds, job.waste_core_hours, job.waste_gpu_hours) as sums";

  /** The jobs of {@code :cluster} that ran and ended. */
  static final String RAN = "job.cluster = :cluster and job.month is not null";

  /** Those that did so from {@code :start} to before {@code :end}. */
  static final String ENDED = RAN + " and job.listed_at >= :start and job.listed_at < :end";

  static final String COLUMNS = each("%s");
  public static final String TOTALS = each("coalesce(sum(sums.%1$s), 0) as %1$s");

  private Sums() {}

  static String column(Sum sum) {
    return sum.name().toLowerCase(Locale.ROOT);
  }

  public static UserStat read(Readable row) {
    return UserStat.of(sum -> Cells.of(row, column(sum), BigDecimal.class));
  }

  private static String each(String template) {
    return Arrays.stream(Sum.values())
        .map(sum -> String.format(template, column(sum)))
        .collect(joining(", "));
  }
}
