package org.jobverdict.cli;

import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Terminal;

/** A command whose flags picocli has filled in. */
interface Action {
  /** Whatever the command puts on the page is printed by the command itself. */
  ExitStatus run(Terminal terminal, Page page);
}
