package org.jobverdict.facts.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jobverdict.facts.job.JobState;
import org.jspecify.annotations.Nullable;

/** The spellings of a job's state. */
public final class States {
  private static final Map<String, JobState> BY_WORD = words();

  private States() {}

  /** Takes "CANCELLED by 1001", short codes, and names that sacct cut to "OUT_OF_ME+". */
  public static @Nullable JobState parse(String text) {
    JobState state = BY_WORD.get(text);
    if (state != null || Numbers.blank(text)) {
      return state;
    }
    String word = text.toUpperCase(Locale.ROOT);
    int by = word.indexOf(" BY");
    word = (by < 0 ? word : word.substring(0, by)).replace(' ', '_').replace('-', '_');
    state =
        word.endsWith("+") ? completion(word.substring(0, word.length() - 1)) : BY_WORD.get(word);
    if (state == null) {
      throw BadRecordException.about(text, "is not one of Slurm's job states, such as COMPLETED");
    }
    return state;
  }

  private static @Nullable JobState completion(String start) {
    List<JobState> states =
        Arrays.stream(JobState.values())
            .filter(state -> (state.name() + "_B").startsWith(start))
            .toList();
    return states.size() == 1 ? states.get(0) : null;
  }

  private static Map<String, JobState> words() {
    Map<String, JobState> words = new HashMap<>();
    for (JobState state : JobState.values()) {
      words.put(state.name(), state);
      words.put(state.code(), state);
    }
    words.put("CANCELED", JobState.CANCELLED);
    return Map.copyOf(words);
  }
}
