package org.jobverdict.rules.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobFacts;

/** The text of an {@code @advice}, cut up once so that filling it in is cheap. Thread-safe. */
public final class Advice {
  /** Braces after a dollar sign are the shell's, as in {@code ${SLURM_CPUS_PER_TASK}}. */
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<![$])\\{([^{}\\n]*)\\}");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?]) +");

  /** It has one more text than placeholders, and they alternate. */
  private record Sentence(int line, List<String> texts, List<Placeholder> placeholders) {}

  private final List<Sentence> sentences = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();
  private final int length;

  public Advice(String template) {
    length = template.length();
    List<String> lines = template.lines().map(String::strip).toList();
    for (int line = 0; line < lines.size(); line++) {
      for (String sentence : SENTENCE_END.split(lines.get(line), -1)) {
        if (!sentence.isEmpty()) {
          sentences.add(cut(line, sentence));
        }
      }
    }
  }

  /** The names between braces that are no placeholders. */
  public List<String> unknownPlaceholders() {
    return List.copyOf(unknown);
  }

  /** The advice for one job, less each sentence with a placeholder for which it has no value. */
  public String fill(JobFacts facts, Cause cause) {
    StringBuilder text = new StringBuilder(length + 32);
    int line = 0;
    for (Sentence sentence : sentences) {
      int start = text.length();
      if (start > 0) {
        text.append(sentence.line == line ? ' ' : '\n');
      }
      if (append(sentence, facts, cause, text)) {
        line = sentence.line;
      } else {
        text.setLength(start);
      }
    }
    return text.toString();
  }

  private static boolean append(
      Sentence sentence, JobFacts facts, Cause cause, StringBuilder text) {
    text.append(sentence.texts.get(0));
    for (int i = 0; i < sentence.placeholders.size(); i++) {
      String value = sentence.placeholders.get(i).value(facts, cause);
      if (value == null) {
        return false;
      }
      text.append(value).append(sentence.texts.get(i + 1));
    }
    return true;
  }

  private Sentence cut(int line, String sentence) {
    List<String> texts = new ArrayList<>();
    List<Placeholder> placeholders = new ArrayList<>();
    Matcher matcher = PLACEHOLDER.matcher(sentence);
    int from = 0;
    while (matcher.find()) {
      Placeholder placeholder = Placeholder.named(matcher.group(1));
      if (placeholder == null) {
        unknown.add(matcher.group(1));
      } else {
        texts.add(sentence.substring(from, matcher.start()));
        placeholders.add(placeholder);
        from = matcher.end();
      }
    }
    texts.add(sentence.substring(from));
    return new Sentence(line, texts, placeholders);
  }
}
