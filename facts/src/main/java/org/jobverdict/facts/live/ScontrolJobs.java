package org.jobverdict.facts.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.HostList;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code scontrol --details show job}, with Unix times. It escapes nothing, so a job's name
 * or comment can imitate a field or another job. Whatever is told twice is not believed.
 */
public final class ScontrolJobs {
  private static final Pattern JOB = Pattern.compile("(?m)^(?=JobId=)");
  private static final Pattern ID = Pattern.compile("JobId=(\\d{1,10})\\s");
  private static final Pattern SUBMIT = Pattern.compile("\\sSubmitTime=(\\d{1,10})\\s");
  private static final Pattern BATCH = Pattern.compile("\\sBatchFlag=(\\d{1,5})\\s");
  private static final Pattern PART =
      Pattern.compile("\\sNodes=(\\S++) CPU_IDs=(\\S*+) Mem=(\\d{1,12}) GRES=(\\S*+)");

  private ScontrolJobs() {}

  /** By raw id, those of the wanted jobs that have nodes. */
  public static Map<String, Placement> read(
      String output, Set<String> rawIds, Map<String, NodeSize> sizes) {
    Map<String, Placement> placements = new HashMap<>();
    Set<String> seen = new HashSet<>();
    for (String text : JOB.split(output, -1)) {
      Matcher id = ID.matcher(text);
      if (id.lookingAt() && rawIds.contains(id.group(1))) {
        Placement placement = seen.add(id.group(1)) ? placement(text, sizes) : null;
        placements.compute(id.group(1), (rawId, earlier) -> placement);
      }
    }
    return placements;
  }

  private static @Nullable Placement placement(String text, Map<String, NodeSize> sizes) {
    String submit = once(SUBMIT, text);
    String batch = once(BATCH, text);
    List<Placement.Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(text);
    while (part.find() && parts.size() <= HostList.MAX_HOSTS) {
      try {
        parts.addAll(parts(part, sizes));
      } catch (IllegalArgumentException notHosts) {
        return null;
      }
    }
    return submit == null || batch == null || parts.isEmpty()
        ? null
        : new Placement(
            Instant.ofEpochSecond(Long.parseLong(submit)), !batch.equals("0"), null, parts);
  }

  /** CPU_IDs are made up by scontrol: a core's number times the threads, plus the thread. */
  private static List<Placement.Part> parts(MatchResult part, Map<String, NodeSize> sizes) {
    Set<Integer> cpus = Indexes.parse(part.group(2));
    return HostList.expand(part.group(1)).stream()
        .map(
            node ->
                Placement.Part.of(
                    node,
                    sizes,
                    size ->
                        cpus.stream()
                            .map(cpu -> cpu / size.threadsPerCore())
                            .collect(Collectors.toSet()),
                    Long.parseLong(part.group(3)),
                    part.group(4)))
        .toList();
  }

  private static @Nullable String once(Pattern field, String text) {
    List<MatchResult> found = field.matcher(text).results().limit(2).toList();
    return found.size() == 1 ? found.get(0).group(1) : null;
  }
}
