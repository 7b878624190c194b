package org.jobverdict.service.series;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.line.LineProtocol;
import org.jobverdict.facts.series.line.Point;
import org.jobverdict.facts.text.BadRecordException;

/** The lines of one write, mapped to readings. What no rule asks for is passed over. */
final class Lines implements LineProtocol.Listener {
  private static final int MAX_LISTED = 5;
  private static final int MAX_REMEMBERED = 20_000;

  private final SeriesMapping mapping;
  private final TimeUnit precision;
  private final Batch batch;
  private final Map<String, String> nodesByHost = new HashMap<>();
  private final List<String> complaints = new ArrayList<>();
  private int bad;

  Lines(String text, SeriesMapping mapping, TimeUnit precision, Batch batch) {
    this.mapping = mapping;
    this.precision = precision;
    this.batch = batch;
    LineProtocol.read(text, this);
  }

  Batch batch() {
    return batch;
  }

  /** On the first bad lines, and how many more there are. */
  List<String> complaints() {
    List<String> all = new ArrayList<>(complaints);
    if (bad > MAX_LISTED) {
      all.add(bad - MAX_LISTED + " more lines are bad");
    }
    return all;
  }

  @Override
  public void point(int line, Point point) {
    List<SeriesRule> rules = mapping.rules(point.measurement());
    String host = point.tags().get(mapping.nodeTag());
    if (host == null) {
      if (!rules.isEmpty()) {
        bad(line, "there is no tag " + mapping.nodeTag() + " to name the node");
      }
      return;
    }
    if (nodesByHost.size() == MAX_REMEMBERED) {
      nodesByHost.clear();
    }
    String node = nodesByHost.computeIfAbsent(host, mapping::node);
    long second = point.time() == null ? batch.now() : precision.toSeconds(point.time());
    String complaint = null;
    for (SeriesRule rule : rules) {
      try {
        add(rule, node, second, point);
      } catch (BadRecordException e) {
        complaint = complaint == null ? e.getMessage() : complaint;
      }
    }
    if (complaint != null) {
      bad(line, complaint + " (host " + BadRecordException.quote(host) + ")");
    }
  }

  private void add(SeriesRule rule, String node, long second, Point point) {
    Double value = rule.value(point::number);
    SeriesKey key = value == null ? null : rule.key(node, point.tags());
    if (value == null || key == null) {
      return;
    }
    if (value.isNaN()) {
      throw BadRecordException.about(
          rule.definition().fields().stream()
              .map(field -> field + "=" + point.fields().get(field))
              .collect(Collectors.joining(",")),
          "gives no possible value of " + key.name());
    }
    batch.add(key, rule.definition().kind(), second, value);
  }

  @Override
  public void bad(int line, String complaint) {
    if (++bad <= MAX_LISTED) {
      complaints.add("line " + line + ": " + complaint);
    }
  }
}
