package org.jobverdict.facts.sacct;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** The cells of a line, each copied only when asked for: a step's row needs fewer than half. */
final class PlainCells extends AbstractList<String> implements RandomAccess {
  private static final int USUAL_CELLS = 32;

  private final String text;
  private final int[] ends;
  private final int size;

  PlainCells(String text, char delimiter) {
    int[] found = new int[USUAL_CELLS];
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == delimiter) {
        found[count++] = at;
        if (count == found.length) {
          found = Arrays.copyOf(found, 2 * count);
        }
      }
    }
    found[count] = text.length();
    this.text = text;
    ends = found;
    size = count + 1;
  }

  @Override
  public String get(int index) {
    int from = Objects.checkIndex(index, size) == 0 ? 0 : ends[index - 1] + 1;
    return from == ends[index] ? "" : text.substring(from, ends[index]);
  }

  @Override
  public int size() {
    return size;
  }
}
