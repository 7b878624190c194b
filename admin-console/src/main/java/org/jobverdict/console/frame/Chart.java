package org.jobverdict.console.frame;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What charts.js draws. Its x axis has either labels, or times in seconds since 1970.
 *
 * @param unit of the y axis; "%" makes it reach 100
 * @param labels empty for a chart over time
 */
public record Chart(
    String title,
    String unit,
    Style style,
    List<String> labels,
    String zone,
    List<Line> lines,
    List<Band> bands) {

  /** Bars and areas are stacked. */
  public enum Style {
    LINES,
    BARS,
    AREAS
  }

  /**
   * One series, in which null is a gap.
   *
   * @param colour good, bad, warn, muted or main; empty for the next of the palette
   * @param x empty in a chart with labels
   */
  public record Line(
      String name, String colour, List<Long> x, List<? extends @Nullable Number> y) {}

  /**
   * A translucent stretch of the x axis, or a mark if it has no length. Among labels, x counts them
   * from 0.
   */
  public record Band(String name, String colour, double from, double to) {}

  public static Chart labelled(String title, String unit, Style style, List<String> labels) {
    return new Chart(title, unit, style, labels, "UTC", List.of(), List.of());
  }

  public static Chart overTime(String title, String unit, Style style, ZoneId zone) {
    return new Chart(title, unit, style, List.of(), zone.getId(), List.of(), List.of());
  }

  public Chart line(String name, String colour, List<? extends @Nullable Number> y) {
    return line(name, colour, List.of(), y);
  }

  public Chart line(String name, String colour, List<Long> x, List<? extends @Nullable Number> y) {
    return new Chart(
        title, unit, style, labels, zone, plus(lines, new Line(name, colour, x, y)), bands);
  }

  public Chart band(String name, String colour, double from, double to) {
    return new Chart(
        title, unit, style, labels, zone, lines, plus(bands, new Band(name, colour, from, to)));
  }

  public Chart band(String name, String colour, Instant from, Instant to) {
    return band(name, colour, (double) from.getEpochSecond(), (double) to.getEpochSecond());
  }

  public String json() {
    return Api.JSON.writeValueAsString(this);
  }

  private static <T> List<T> plus(List<T> list, T item) {
    List<T> longer = new ArrayList<>(list);
    longer.add(item);
    return longer;
  }
}
