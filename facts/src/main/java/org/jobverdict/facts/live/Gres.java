package org.jobverdict.facts.live;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The GPUs in a list of generic resources, such as {@code gpu:a100:2(IDX:0,3),nic:1}. */
record Gres(int gpus, List<String> gpuIds) {
  private static final Pattern GPU =
      Pattern.compile(
          "(?:^|,)gpu(?::[^:,()]+?)??(?::(\\d{1,4}))?(?:\\((?:IDX:([\\d,-]+)|[^)]*)\\))?(?=,|$)");

  static Gres parse(String list) {
    int gpus = 0;
    NavigableSet<Integer> ids = new TreeSet<>();
    for (MatchResult gpu : GPU.matcher(list).results().toList()) {
      NavigableSet<Integer> own = Indexes.parse(gpu.group(2) == null ? "" : gpu.group(2));
      gpus += gpu.group(1) == null ? own.size() : Integer.parseInt(gpu.group(1));
      ids.addAll(own);
    }
    return new Gres(
        gpus, ids.size() == gpus ? ids.stream().map(String::valueOf).toList() : List.of());
  }
}
