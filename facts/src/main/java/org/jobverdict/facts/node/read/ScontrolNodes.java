package org.jobverdict.facts.node.read;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** The output of {@code scontrol show node}, with or without --oneliner. */
final class ScontrolNodes {
  static final String FIRST_KEY = "NodeName=";

  private static final String SOURCE = "scontrol show node";
  private static final String REASON = " Reason=";

  /** These hold anything that an administrator typed, and follow every key that is read. */
  private static final List<String> FREE_TEXT = List.of(REASON, " Comment=", " Extra=");

  /** One Slurm prints these for all of its nodes or for none. */
  private static final List<String> LANDMARKS =
      List.of(" State=", " BootTime=", " CfgTRES=", " CurrentWatts=", " ExtSensorsTemp=");

  private static final Pattern STAMP =
      Pattern.compile(" \\[[^\\[\\]@ ]{1,255}@([^\\[\\]]{1,64})\\]");
  private static final Pattern NEXT_KEY =
      Pattern.compile(" (?:Comment|Extra|InstanceId|InstanceType|ReservationName|TLSCert\\w+)=");
  private static final Pattern LAST_WORDS =
      Pattern.compile("(?: AveWatts=\\S+| ExtSensorsTemp=(?:n/s|\\d+)|:\\d\\d\\])\\s*+$");

  private final Findings findings;

  ScontrolNodes(Findings findings) {
    this.findings = findings;
  }

  /** The output stands at the first node. */
  Snapshot read(Output output) throws UnreadableInputException {
    String text = output.text();
    String opening = text.substring(0, text.indexOf(FIRST_KEY) + FIRST_KEY.length());
    StringBuilder record = new StringBuilder();
    String first = null;
    long line = output.line();
    do {
      text = output.text();
      if (text.startsWith(opening) && !record.isEmpty()) {
        first = first == null ? record.toString() : first;
        add(record.toString(), line);
        record.setLength(0);
        line = output.line();
      }
      if (!output.ended() && !output.noise() && !LAST_WORDS.matcher(text).find()) {
        throw Findings.unended(output.line());
      }
      record.append(' ').append(text.replace('\t', ' ')).append('\n');
    } while (output.advance());
    String last = record.toString();
    for (String key : LANDMARKS) {
      boolean due = key.equals(LANDMARKS.get(0)) || (first != null && first.contains(key));
      if (due && !last.contains(key)) {
        throw Findings.cutOff(output.line(), "the last node has no" + key);
      }
    }
    add(last, line);
    // A lone node was most likely asked for by name.
    return first == null ? findings.partial(SOURCE, null) : findings.whole(SOURCE, null);
  }

  private void add(String record, long line) throws UnreadableInputException {
    int free = record.length();
    for (String key : FREE_TEXT) {
      int at = record.indexOf(key);
      free = at < 0 ? free : Math.min(free, at);
    }
    String keys = record.substring(0, free);
    try {
      String name = value(keys, " " + FIRST_KEY);
      Reason reason =
          record.startsWith(REASON, free) ? reason(record, free) : new Reason(null, null);
      findings.add(
          findings.hosts(name, line),
          new NodeReport(
              name,
              NodeValues.partitions(value(keys, " Partitions=")),
              findings.states.parse(value(keys, " State="), reason.text()),
              reason.since(),
              NodeValues.count(value(keys, " CPUTot=")),
              NodeValues.count(value(keys, " CPUAlloc=")),
              keys.contains(" Gres=") ? NodeValues.gpus(value(keys, " Gres=")) : null,
              NodeValues.bytes(NodeValues.count(value(keys, " RealMemory="))),
              NodeValues.load(value(keys, " CPULoad="))),
          line);
    } catch (BadRecordException e) {
      findings.problem(line, e.getMessage());
    }
  }

  private record Reason(@Nullable String text, @Nullable Instant since) {}

  /** Its first line, which ends in who set it and when. */
  private Reason reason(String record, int at) {
    String line = record.substring(at + REASON.length(), record.indexOf('\n', at));
    Matcher stamp = STAMP.matcher(line);
    while (stamp.find()) {
      try {
        return new Reason(line.substring(0, stamp.start()), findings.times.parse(stamp.group(1)));
      } catch (BadRecordException e) {
        // Either a part of the reason, or a time in the form of SLURM_TIME_FORMAT.
        if (line.substring(stamp.end()).isBlank()) {
          return new Reason(line.substring(0, stamp.start()), null);
        }
      }
    }
    Matcher next = NEXT_KEY.matcher(line);
    return new Reason(next.find() ? line.substring(0, next.start()) : line, null);
  }

  /** Empty if the key is absent. */
  private static String value(String keys, String key) {
    int at = keys.indexOf(key);
    if (at < 0) {
      return "";
    }
    int end = at + key.length();
    while (end < keys.length() && keys.charAt(end) > ' ') {
      end++;
    }
    return keys.substring(at + key.length(), end);
  }
}
