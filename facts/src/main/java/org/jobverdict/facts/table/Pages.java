package org.jobverdict.facts.table;

import java.util.ArrayList;
import java.util.List;

/** Packed rows in large arrays, which leaves the garbage collector almost nothing to trace. */
final class Pages {
  /** Under half of G1's smallest region, so that a page is an ordinary object. */
  private static final int PAGE_BYTES = 1 << 18;

  private final List<byte[]> pages = new ArrayList<>();
  private byte[] current = new byte[0];
  private int used;
  private long bytes;

  long bytes() {
    return bytes;
  }

  /** Stores what the packer holds, and returns its address, which is never 0. */
  long append(Packer row) {
    if (used + row.length() > current.length) {
      current = new byte[Math.max(PAGE_BYTES, row.length())];
      pages.add(current);
      used = 0;
      bytes += current.length;
    }
    System.arraycopy(row.bytes(), 0, current, used, row.length());
    long address = (long) pages.size() * PAGE_BYTES + used;
    // An oversized row fills a page of its own, so no offset ever reaches PAGE_BYTES.
    used += row.length();
    return address;
  }

  Unpacker at(long address, Words words) {
    return new Unpacker(
        words, pages.get((int) (address / PAGE_BYTES) - 1), (int) (address % PAGE_BYTES));
  }
}
