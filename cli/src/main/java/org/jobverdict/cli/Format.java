package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;

/** The forms of {@code evaluate}'s output. */
enum Format {
  TABLE,
  JSON,
  CSV;

  private static final int USUAL_RECORD_BYTES = 1200;

  String header() {
    return this == CSV ? VerdictCsv.header() + "\n" : "";
  }

  /** One record for each verdict; none for the table, which only shows sums. */
  byte[] records(List<Verdict> verdicts) {
    return switch (this) {
      case TABLE -> new byte[0];
      case JSON -> safe(json(verdicts));
      case CSV -> safe(csv(verdicts));
    };
  }

  private static byte[] json(List<Verdict> verdicts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(verdicts.size() * USUAL_RECORD_BYTES);
    try (VerdictJson json = new VerdictJson(bytes)) {
      verdicts.forEach(json::write);
    }
    return bytes.toByteArray();
  }

  private static byte[] csv(List<Verdict> verdicts) {
    StringBuilder text = new StringBuilder();
    verdicts.forEach(verdict -> text.append(VerdictCsv.line(verdict)).append('\n'));
    return text.toString().getBytes(UTF_8);
  }

  /** Even piped output tends to end on a terminal, by way of head or cat. */
  private static byte[] safe(byte[] records) {
    for (byte next : records) {
      if ((next < ' ' && next != '\n') || next == 0x7f) {
        return SafeText.lines(new String(records, UTF_8)).getBytes(UTF_8);
      }
    }
    return records;
  }
}
