package org.jobverdict.service.series;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jspecify.annotations.Nullable;

/** Answers a query for one node from its blocks, which come hour by hour. Not thread-safe. */
final class NodeSeries {
  private final SeriesQuery query;
  private final String node;
  private final int step;
  private final Map<SeriesKey, Figures> series = new TreeMap<>(Hour.ORDER);
  private Hour hour;
  private @Nullable RolledHour rolled;

  NodeSeries(SeriesQuery query, String node, int step) {
    this.query = query;
    this.node = node;
    this.step = step;
    hour = new Hour(node, Long.MIN_VALUE);
  }

  void add(StoredBlock block) {
    if (block.hour() != hour.start()) {
      closeHour();
      hour = new Hour(node, block.hour());
    }
    if (block.step() == 0) {
      hour.add(block.data(), this::wanted);
    } else {
      rolled = block.rolledUp(node, this::wanted);
    }
  }

  private boolean wanted(SeriesKey key) {
    return query.wants(key.name())
        && (key.job().isEmpty() || query.rawJobIds().contains(key.job()));
  }

  private void closeHour() {
    Map<SeriesKey, Figures> figures;
    if (rolled == null) {
      figures = hour.figures(this::thin);
    } else {
      figures =
          (hour.seriesCount() == 0 ? rolled : RolledHour.of(hour, rolled.step()).over(rolled))
              .series();
      figures.replaceAll((key, own) -> thin(own));
    }
    figures.forEach(
        (key, own) -> {
          if (!own.all().isEmpty()) {
            series.merge(key, own, Figures::addAll);
          }
        });
    rolled = null;
  }

  private Figures thin(Figures figures) {
    return figures
        .within(query.from().getEpochSecond(), query.to().getEpochSecond())
        .noFinerThan(step);
  }

  Stream<Series> finish() {
    closeHour();
    return series.entrySet().stream().map(each -> each.getValue().series(each.getKey()));
  }
}
