package org.jobverdict.rules.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.rules.RuleFiles;

/**
 * Two sets of changes to the same files, brought together line by line.
 *
 * @param conflicts the files that both changed in ways that do not fit; each stays as ours has it,
 *     or lacks it
 */
public record Merge(RuleFiles files, List<String> conflicts) {

  public Merge {
    conflicts = List.copyOf(conflicts);
  }

  public static Merge of(RuleFiles base, RuleFiles ours, RuleFiles theirs) {
    SortedSet<String> names = new TreeSet<>(base.files().keySet());
    names.addAll(theirs.files().keySet());
    SortedMap<String, String> files = new TreeMap<>(ours.files());
    List<String> conflicts = new ArrayList<>();
    for (String name : names) {
      String was = base.files().get(name);
      String our = ours.files().get(name);
      String their = theirs.files().get(name);
      if (Objects.equals(their, was) || Objects.equals(their, our)) {
        continue;
      }
      if (Objects.equals(our, was)) {
        files.compute(name, (unused, text) -> their);
        continue;
      }
      String merged =
          was == null || our == null || their == null ? null : Lines.merge(was, our, their);
      if (merged == null) {
        conflicts.add(name);
      } else {
        files.put(name, merged);
      }
    }
    return new Merge(new RuleFiles(files), conflicts);
  }
}
