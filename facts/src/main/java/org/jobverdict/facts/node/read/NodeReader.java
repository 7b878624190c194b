package org.jobverdict.facts.node.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** Reads any output that lists nodes. The format is recognised from the content. Thread-safe. */
public final class NodeReader {
  /** Goes up whenever the same text would be read differently. */
  public static final int VERSION = 1;

  /** Room for 50,000 nodes as JSON, which is the longest form. */
  public static final int MAX_BYTES = 128 << 20;

  private static final int HEAD_BYTES = 1 << 16;
  private static final int MAX_PREAMBLE_LINES = 10;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern JSON = Pattern.compile("\\s*+(?:\\{|\\[\\s*+(?:[{\\]]|$))");
  private static final DateTimeFormatter DATE_LINE =
      DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss uuuu", Locale.US);

  private NodeReader() {}

  /**
   * Reads one whole output.
   *
   * @param zone in which Slurm printed its times
   * @throws UnreadableInputException if it is empty, cut off, past a limit or not node output; the
   *     message continues a sentence such as "The snapshot "
   */
  public static Snapshot read(byte[] bytes, ZoneId zone) throws UnreadableInputException {
    return read(bytes, zone, needed -> {});
  }

  /**
   * The same under a watcher, which hears of each further need of memory, in bytes, and may throw
   * to stop the reading. A short text can name many nodes.
   */
  public static Snapshot read(byte[] bytes, ZoneId zone, LongConsumer memory)
      throws UnreadableInputException {
    if (bytes.length > MAX_BYTES) {
      throw new UnreadableInputException("is larger than the limit of 128 MiB.");
    }
    String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1);
    if (head.indexOf('\0') >= 0) {
      throw notNodes("is not UTF-8 text or gzip");
    }
    int start = head.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    return read(new Output(bytes, start), head, zone, memory);
  }

  private static Snapshot read(Output output, String head, ZoneId zone, LongConsumer memory)
      throws UnreadableInputException {
    Findings findings = new Findings(zone, memory);
    findings.times.learnOrderFrom(head);
    Instant printedAt = null;
    int filled = 0;
    for (; filled <= MAX_PREAMBLE_LINES; filled++) {
      if (!output.advance()) {
        break;
      }
      if (JSON.matcher(output.beginning()).lookingAt()) {
        return new NodeJson(findings, output).read();
      }
      String text = output.text();
      if (text.stripLeading().startsWith(ScontrolNodes.FIRST_KEY)) {
        return new ScontrolNodes(findings).read(output);
      }
      Columns columns = Columns.of(text);
      if (columns != null) {
        return columns.has(Column.START)
            ? new EventTable(columns, findings).read(output)
            : new SinfoTable(columns, findings).read(output, printedAt);
      }
      SinfoTable.noteCluster(text, findings);
      printedAt = printedAt == null ? dateLine(text, zone) : printedAt;
    }
    String orLate =
        filled > MAX_PREAMBLE_LINES
            ? ", or has more than the limit of 10 lines above its header"
            : "";
    throw notNodes(filled == 0 ? "is empty" : "is not a list of nodes" + orLate);
  }

  /** {@code sinfo -l} begins with the time. */
  private static @Nullable Instant dateLine(String text, ZoneId zone) {
    try {
      return LocalDateTime.parse(text.strip().replace("  ", " "), DATE_LINE)
          .atZone(zone)
          .toInstant();
    } catch (DateTimeException e) {
      return null;
    }
  }

  static UnreadableInputException notNodes(String what) {
    return new UnreadableInputException(
        what
            + "; expected the output of sinfo with its header, scontrol show node, sacctmgr show"
            + " event, or slurmrestd's nodes.");
  }
}
