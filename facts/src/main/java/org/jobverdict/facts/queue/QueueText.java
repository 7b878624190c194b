package org.jobverdict.facts.queue;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A queue report as the command line and the service both give it. It holds numbers, times and a
 * duration alone, so nothing needs escaping.
 */
public final class QueueText {
  private QueueText() {}

  /** One object on one line, without a line break. */
  public static String json(QueueReport report) {
    StringBuilder text = new StringBuilder("{");
    figures(report)
        .forEach(
            (name, value) ->
                text.append('"').append(name).append("\":").append(json(value)).append(','));
    StringJoiner series = new StringJoiner(",", "\"series\":[", "]}");
    for (QueueReport.Point point : report.series()) {
      series.add(
          "{\"at\":\""
              + point.at()
              + "\",\"queued\":"
              + point.queued()
              + ",\"running\":"
              + point.running()
              + ",\"completed\":"
              + point.completed()
              + "}");
    }
    return text.append(series).toString();
  }

  private static String json(@Nullable Object value) {
    if (value instanceof Instant || value instanceof String) {
      return "\"" + value + "\"";
    }
    return value == null ? "null" : cell(value);
  }

  /** A row for each point of the series. The first also has the figures of the whole period. */
  public static String csv(QueueReport report, String lineBreak) {
    Map<String, @Nullable Object> figures = figures(report);
    StringBuilder text = new StringBuilder("at,queued,running,completed,");
    text.append(String.join(",", figures.keySet())).append(lineBreak);
    StringJoiner whole = new StringJoiner(",", ",", lineBreak);
    figures.values().forEach(value -> whole.add(value == null ? "" : cell(value)));
    String rest = whole.toString();
    String blanks = ",".repeat(figures.size()) + lineBreak;
    for (QueueReport.Point point : report.series()) {
      text.append(point.at()).append(',').append(point.queued()).append(',');
      text.append(point.running()).append(',').append(point.completed()).append(rest);
      rest = blanks;
    }
    return text.append(report.series().isEmpty() ? ",,," + rest : "").toString();
  }

  private static String cell(Object value) {
    return value instanceof Double number
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  private static Map<String, @Nullable Object> figures(QueueReport report) {
    Map<String, @Nullable Object> figures = new LinkedHashMap<>();
    figures.put("from", report.from());
    figures.put("to", report.to());
    figures.put("step", report.step());
    figures.put("nodes", report.capacity().nodes());
    figures.put("cores", report.capacity().cores());
    figures.put("jobsSubmitted", report.jobsSubmitted());
    figures.put("jobsCompleted", report.jobsCompleted());
    figures.put("totalSeconds", report.totalSeconds());
    figures.put("queueSeconds", report.queueSeconds());
    figures.put("runSeconds", report.runSeconds());
    figures.put("usageCoefficient", report.usageCoefficient());
    figures.put("nodeLoadCoefficient", report.nodeLoadCoefficient());
    figures.put("serviceCoefficient", report.serviceCoefficient());
    figures.put("coreSeconds", report.coreSeconds());
    figures.put("busyCoreSeconds", report.busyCoreSeconds());
    figures.put("meanBusyCores", report.meanBusyCores());
    figures.put("utilisationPercent", report.utilisationPercent());
    figures.put("jobsWithoutCores", report.jobsWithoutCores());
    QueueReport.Waits waits = report.waits();
    figures.put("waitMeanSeconds", waits == null ? null : waits.mean());
    figures.put("waitP50Seconds", waits == null ? null : waits.p50());
    figures.put("waitP90Seconds", waits == null ? null : waits.p90());
    figures.put("waitP95Seconds", waits == null ? null : waits.p95());
    figures.put("waitP99Seconds", waits == null ? null : waits.p99());
    figures.put("waitMaxSeconds", waits == null ? null : waits.max());
    return figures;
  }
}
