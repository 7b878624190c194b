package org.jobverdict.facts.sacct;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jobverdict.facts.sacct.DelimitedDump.Guess;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jspecify.annotations.Nullable;

/**
 * Has other threads read each coming line as if it were a whole row of the present dump. The
 * reading thread still goes through every line in order and decides whether the guess holds, so the
 * result is what it would have read alone.
 */
final class RowsAhead implements Lines.Source {
  /** A short input is done before another thread could help. */
  static final int LINES_READ_ALONE = 2000;

  private static final int BLOCK_LINES = 512;
  private static final int BLOCK_BYTES = 1 << 18;
  private static final int BLOCKS_AHEAD = 8;

  private final Lines.Source source;
  private final @Nullable Executor helpers;

  /** In order, from the one that holds the row being read. */
  private final List<Block> blocks = new ArrayList<>();

  private @Nullable Dump dump;
  private long given;
  private boolean ended;

  /** Held back until the lines before it have been given out. */
  private @Nullable IOException failure;

  /** Without helpers, it only passes the lines on. */
  RowsAhead(Lines.Source source, @Nullable Executor helpers) {
    this.source = source;
    this.helpers = helpers;
  }

  @Override
  public @Nullable Line read() throws IOException {
    if (helpers == null || given < LINES_READ_ALONE) {
      given++;
      return source.read();
    }
    while (!ended && (blocks.size() < BLOCKS_AHEAD || last().end <= given)) {
      addBlock(helpers);
    }
    for (Block block : blocks) {
      if (given < block.end) {
        return block.lines.get(block.indexOf(++given));
      }
    }
    if (failure != null) {
      throw failure;
    }
    return null;
  }

  /** Does what {@link Dump#read} does. */
  Row row(Dump present, Line line, Lines following) throws IOException {
    dump = present;
    Block block = blocks.isEmpty() ? null : blocks.get(0);
    if (block != null
        && block.indexOf(line.number()) >= 0
        && present instanceof DelimitedDump delimited
        && delimited.equals(block.of)) {
      Guess guess = await(block)[block.indexOf(line.number())];
      if (guess != null) {
        return delimited.read(guess, line, following);
      }
    }
    return present.read(line, following);
  }

  /** Hears of each line before its row is asked for, and lets go of the blocks before it. */
  void reach(Line line) {
    while (!blocks.isEmpty() && blocks.get(0).end < line.number()) {
      blocks.remove(0);
    }
  }

  private Block last() {
    return blocks.get(blocks.size() - 1);
  }

  private void addBlock(Executor executor) {
    List<Line> lines = new ArrayList<>(BLOCK_LINES);
    try {
      for (int bytes = 0; !ended && lines.size() < BLOCK_LINES && bytes < BLOCK_BYTES; ) {
        Line line = source.read();
        if (line == null) {
          ended = true;
        } else {
          lines.add(line);
          bytes += line.byteLength();
        }
      }
    } catch (IOException e) {
      failure = e;
      ended = true;
    }
    if (!lines.isEmpty()) {
      blocks.add(new Block(lines, dump instanceof DelimitedDump delimited ? delimited : null));
      executor.execute(last());
    }
  }

  /** Rather than wait for a helper, this thread takes the blocks that none has begun. */
  private @Nullable Guess[] await(Block block) {
    for (int i = 0; i < blocks.size() && !block.guesses.isDone(); i++) {
      blocks.get(i).run();
    }
    try {
      return block.guesses.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static final class Block implements Runnable {
    final List<Line> lines;

    /** The number of its last line. */
    final long end;

    final @Nullable DelimitedDump of;
    final CompletableFuture<@Nullable Guess[]> guesses = new CompletableFuture<>();
    private final @Nullable RowReader rows;
    private final AtomicBoolean begun = new AtomicBoolean();

    Block(List<Line> lines, @Nullable DelimitedDump of) {
      this.lines = lines;
      this.of = of;
      end = lines.get(lines.size() - 1).number();
      rows = of == null ? null : of.detachedRows();
    }

    int indexOf(long number) {
      return (int) (number - end) + lines.size() - 1;
    }

    @Override
    public void run() {
      if (of == null || rows == null || begun.getAndSet(true)) {
        return;
      }
      try {
        @Nullable Guess[] all = new Guess[lines.size()];
        for (int i = 0; i < all.length; i++) {
          all[i] = of.guess(lines.get(i), rows);
        }
        guesses.complete(all);
      } catch (RuntimeException | Error e) {
        guesses.completeExceptionally(e);
      }
    }
  }
}
