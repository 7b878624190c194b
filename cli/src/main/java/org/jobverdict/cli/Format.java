package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;

/** The forms of {@code evaluate}'s output. Any of them may end on a terminal, by way of a pipe. */
enum Format {
  TABLE,
  JSON,
  CSV;

  private static final int USUAL_RECORD_BYTES = 1200;
  private static final char DEL = 0x7f;

  String header() {
    return this == CSV ? VerdictCsv.header() + "\n" : "";
  }

  /** One record for each verdict; none for the table, which only shows sums. */
  String records(List<Verdict> verdicts) {
    return switch (this) {
      case TABLE -> "";
      case JSON -> json(verdicts);
      case CSV -> csv(verdicts);
    };
  }

  private static String json(List<Verdict> verdicts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(verdicts.size() * USUAL_RECORD_BYTES);
    try (VerdictJson json = new VerdictJson(bytes)) {
      verdicts.forEach(json::write);
    }
    // JSON escapes the low control characters itself, so ASCII without DEL needs no closer look.
    String text = bytes.toString(UTF_8);
    boolean plain = text.length() == bytes.size() && text.indexOf(DEL) < 0;
    return plain ? text : SafeText.lines(text);
  }

  private static String csv(List<Verdict> verdicts) {
    StringBuilder text = new StringBuilder();
    verdicts.forEach(verdict -> text.append(VerdictCsv.line(verdict)).append('\n'));
    return SafeText.lines(text.toString());
  }
}
