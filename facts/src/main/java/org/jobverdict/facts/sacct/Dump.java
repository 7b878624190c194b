package org.jobverdict.facts.sacct;

import java.io.IOException;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;

/** The output of one sacct call: rows under one header. A file may hold several. */
interface Dump {
  Layout layout();

  /**
   * Reads the row that starts on this line, and takes its further lines, if any, from the input.
   *
   * @throws org.jobverdict.facts.text.BadRecordException having taken none
   */
  Row read(Line line, Lines following) throws IOException;

  /** Whether the line was meant as a row, however damaged. */
  boolean resemblesRow(Line line);
}
