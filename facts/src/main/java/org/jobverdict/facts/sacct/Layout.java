package org.jobverdict.facts.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which column stands where in one dump. Of a repeated column, the first counts. */
final class Layout {
  private static final Set<String> LISTS =
      Set.of("partition", "flags", "licenses", "allocgres", "reqgres");

  private final List<String> keys = new ArrayList<>();
  private final List<@Nullable Column> columns = new ArrayList<>();
  private final List<Kind> kinds = new ArrayList<>();
  private final Map<Column, Integer> positions = new EnumMap<>(Column.class);

  /** The same as the map, for the dozens of look-ups that each row takes. */
  private final int[] byOrdinal;

  Layout(List<String> names) {
    for (String name : names) {
      Column column = Column.named(name);
      boolean used = column != null && positions.putIfAbsent(column, columns.size()) == null;
      keys.add(Column.key(name));
      columns.add(used ? column : null);
      kinds.add(column == null ? Kind.ofUnusedColumn(Column.key(name)) : column.kind());
    }
    byOrdinal =
        Arrays.stream(Column.values()).mapToInt(each -> positions.getOrDefault(each, -1)).toArray();
  }

  int size() {
    return columns.size();
  }

  /** How many of the columns mean something to us. */
  int known() {
    return positions.size();
  }

  boolean has(Column column) {
    return position(column) >= 0;
  }

  /** Where the column stands, or -1. */
  @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
  int position(Column column) {
    return byOrdinal[column.ordinal()];
  }

  /** The column at a position; null if it is not used. */
  @Nullable Column column(int position) {
    return columns.get(position);
  }

  Kind kind(int position) {
    return kinds.get(position);
  }

  /** Whether a column of plain words may hold several, as a waiting job's Partition does. */
  boolean mayBeList(int position) {
    return LISTS.contains(keys.get(position));
  }

  Column idColumn() {
    return has(Column.JOB_ID) ? Column.JOB_ID : Column.JOB_ID_RAW;
  }

  boolean hasId() {
    return has(idColumn());
  }
}
