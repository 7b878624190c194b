package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;

/** The kinds of words by which the column {@code words} describes a run to the filters of lists. */
enum Words {
  PARTITION,
  STATE,
  OUTCOME,
  CONCLUSION,
  MATCHED,
  TAG,
  INDICATOR,
  ATTRIBUTE;

  private final String prefix = name().toLowerCase(Locale.ROOT) + " ";

  /** A value that may be too long for an index is hashed. */
  String word(String value) {
    return prefix
        + (this == PARTITION || this == ATTRIBUTE
            ? DigestUtils.md5DigestAsHex(value.getBytes(UTF_8))
            : value);
  }

  static List<String> of(Verdict verdict) {
    JobRecord job = verdict.job();
    List<String> words = new ArrayList<>();
    PARTITION.add(words, job.partition());
    STATE.add(words, job.state() == null ? null : job.state().toString());
    OUTCOME.add(words, verdict.outcome().word());
    CONCLUSION.add(words, verdict.conclusion() == null ? null : verdict.conclusion().id());
    verdict.conclusions().forEach(conclusion -> MATCHED.add(words, conclusion.id()));
    verdict.tags().forEach(tag -> TAG.add(words, tag));
    verdict.indicators().forEach(indicator -> INDICATOR.add(words, indicator.id()));
    job.attributes().forEach((name, value) -> ATTRIBUTE.add(words, name + ":" + value));
    return words;
  }

  private void add(List<String> words, @Nullable String value) {
    if (value != null) {
      words.add(word(value));
    }
  }
}
