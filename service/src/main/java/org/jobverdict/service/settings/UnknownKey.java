package org.jobverdict.service.settings;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.facts.text.Spelling;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;

/** Refuses a key, and guesses which was meant. */
final class UnknownKey {
  private UnknownKey() {}

  static SettingException refusal(
      ConfigurationPropertyName key, Collection<ConfigurationPropertyName> known) {
    if (key.toString().matches("jobverdict\\.(server|spring|logging|management)\\..*")) {
      return refusal(key, " It belongs at the top, outside jobverdict.");
    }
    int right = key.getNumberOfElements() - 1;
    while (right > 0 && namesAfter(key.chop(right), known).isEmpty()) {
      right--;
    }
    List<String> candidates = namesAfter(key.chop(right), known);
    // A variable has one sign for both the dot and the dash.
    String rest =
        IntStream.range(right, key.getNumberOfElements())
            .mapToObj(index -> key.getElement(index, Form.DASHED))
            .collect(Collectors.joining("-"));
    String guess = Spelling.suggestion(rest, candidates);
    if (guess.isEmpty()) {
      guess = Spelling.suggestion(key.getElement(right, Form.DASHED), candidates);
    }
    return refusal(key, guess);
  }

  /** The hint is a sentence with its leading blank, or empty. */
  static SettingException refusal(ConfigurationPropertyName key, String hint) {
    return new SettingException(key.toString(), "there is no such setting." + hint);
  }

  private static List<String> namesAfter(
      ConfigurationPropertyName start, Collection<ConfigurationPropertyName> known) {
    return known.stream()
        .filter(start::isAncestorOf)
        .map(name -> name.getElement(start.getNumberOfElements(), Form.DASHED))
        .distinct()
        .toList();
  }
}
