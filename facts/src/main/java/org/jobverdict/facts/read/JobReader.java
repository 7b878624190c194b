package org.jobverdict.facts.read;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jobverdict.facts.cockpit.Archive;
import org.jobverdict.facts.cockpit.Document;
import org.jobverdict.facts.json.JsonReader;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.facts.sacct.SacctReader;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jobverdict.facts.trace.TraceReader;
import org.jspecify.annotations.Nullable;

/** Reads any number of job files, in any format, into one table. Not thread-safe. */
public final class JobReader {
  private static final int BUFFER_BYTES = 1 << 16;

  private final ReadOptions options;
  private final Consumer<ReadProblem> listener;
  private final @Nullable Executor helpers;
  private final JobTable table = new JobTable();
  private final ArchiveInput archives;
  private final Set<ColumnHint> hints = new LinkedHashSet<>();

  /** The listener hears of each bad record as it is met; the other records are still read. */
  public JobReader(ReadOptions options, Consumer<ReadProblem> listener) {
    this(options, listener, null);
  }

  /**
   * The same with threads that share the work on long sacct dumps, which gives the same result. The
   * listener and the streams still meet only the calling thread, and that waits for no idle helper.
   */
  public JobReader(
      ReadOptions options, Consumer<ReadProblem> listener, @Nullable Executor helpers) {
    this.helpers = helpers;
    this.options = options;
    this.listener = listener;
    archives = new ArchiveInput(options, table);
  }

  /**
   * Reads one input to its end, and leaves it open.
   *
   * @param source its name in problems
   */
  public void read(String source, InputStream input) throws IOException, UnreadableInputException {
    read(source, input, bytes -> {});
  }

  /**
   * The same under a watcher, which hears every so often how many bytes have been read, after
   * unpacking, and may throw to stop the reading.
   */
  public void read(String source, InputStream input, LongConsumer watcher)
      throws IOException, UnreadableInputException {
    read(source, null, input, watcher);
  }

  /** Reads a file's content. A job of a ClusterCockpit archive brings in the files beside it. */
  public void readFile(Path file, InputStream input) throws IOException, UnreadableInputException {
    read(file.toString(), file, input, bytes -> {});
  }

  private void read(String source, @Nullable Path file, InputStream input, LongConsumer watcher)
      throws IOException, UnreadableInputException {
    Problems problems = new Problems(source, listener);
    int before = table.size();
    int withoutJob = table.idsWithoutJob();
    try {
      AtomicLong total = new AtomicLong();
      LongConsumer counter = bytes -> watcher.accept(total.addAndGet(bytes));
      BufferedInputStream in = counted(unpacked(input), counter);
      if (Head.tar(in)) {
        archives.readTar(in, problems, counter);
        return;
      }
      Head head = Head.of(in);
      Document document = Document.of(head.text());
      if (document != null) {
        archives.read(document, in, file, problems);
      } else if (!ArchiveInput.isVersion(file, head)) {
        read(in, head, problems);
      }
    } catch (EOFException | ZipException e) {
      if (table.size() == before) {
        throw new UnreadableInputException("is a gzip file that is cut off or damaged.");
      }
      problems.error(0, Archive.DAMAGED_GZIP + "; the jobs before that point were read");
    }
    int orphans = table.idsWithoutJob() - withoutJob;
    if (orphans > 0) {
      problems.warning(
          0,
          (orphans == 1 ? "1 job has" : orphans + " jobs have")
              + " steps but no job row here; steps alone are not judged");
    }
  }

  static InputStream unpacked(InputStream input) throws IOException {
    BufferedInputStream in = new BufferedInputStream(input, BUFFER_BYTES);
    return Head.gzipped(in) ? new GZIPInputStream(new NeverEmpty(in), BUFFER_BYTES) : in;
  }

  /** The counter hears the size of each block. */
  static BufferedInputStream counted(InputStream in, LongConsumer counter) {
    return new BufferedInputStream(new Counted(in, counter), BUFFER_BYTES);
  }

  private void read(InputStream in, Head head, Problems problems)
      throws IOException, UnreadableInputException {
    TraceReader trace =
        head.format() == Head.Format.SACCT_TEXT && options.columns().isEmpty()
            ? TraceReader.recognising(head.text(), problems)
            : null;
    if (trace != null) {
      trace.read(in, options, table);
      return;
    }
    Times times = new Times(options);
    times.learnOrderFrom(head.text());
    switch (head.format()) {
      case JSON_LINES -> new JsonReader(options, times, table, problems).readLines(in);
      case JSON_DOCUMENTS -> {
        in.skipNBytes(head.preambleBytes());
        new JsonReader(options, times, table, problems).readDocuments(in, head.preambleLines());
      }
      case SACCT_TEXT -> {
        SacctReader sacct = new SacctReader(in, options, times, table, problems, helpers);
        sacct.read();
        hints.addAll(sacct.hints());
      }
    }
  }

  /** The jobs of every input read so far. */
  public JobTable table() {
    return table;
  }

  /** The sacct columns that the inputs lacked, and what they would show. */
  public List<ColumnHint> hints() {
    return List.copyOf(hints);
  }

  /**
   * Before Java 23, gzip looks for another member only while bytes are said to be available, so
   * joined archives from a pipe would end early without a word.
   */
  private static final class NeverEmpty extends FilterInputStream {
    NeverEmpty(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  /** Read in blocks alone, through a buffer. */
  private static final class Counted extends FilterInputStream {
    private final LongConsumer watcher;

    Counted(InputStream in, LongConsumer watcher) {
      super(in);
      this.watcher = watcher;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      watcher.accept(Math.max(0, read));
      return read;
    }
  }
}
