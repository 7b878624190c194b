package org.jobverdict.service.remote;

import org.jobverdict.service.sources.Finding;

/** Why a server gave no usable answer. The message is one sentence, which says what to fix. */
public final class SourceFault extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED = 200;

  private final String what;
  private final String fix;
  private final boolean tooMuch;

  public SourceFault(String what, String fix) {
    this(what, fix, false);
  }

  private SourceFault(String what, String fix, boolean tooMuch) {
    super(what + "; " + fix + ".", null, false, false);
    this.what = what;
    this.fix = fix;
    this.tooMuch = tooMuch;
  }

  /** A fault that asking for a shorter period may avoid. */
  public static SourceFault tooMuch(String what, String fix) {
    return new SourceFault(what, fix, true);
  }

  /** The server's own words, on one short line. */
  public static String quote(String words) {
    String line = words.replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ").strip();
    return "(" + (line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line) + ")";
  }

  public boolean isTooMuch() {
    return tooMuch;
  }

  public Finding finding(String cluster, String source) {
    return Finding.fault(cluster, source, what, fix);
  }
}
