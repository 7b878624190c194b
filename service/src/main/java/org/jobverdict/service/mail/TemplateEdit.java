package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.MustacheException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** An edit of a template. A part that is left out stays as it is. */
record TemplateEdit(@Nullable String subject, @Nullable String text, @Nullable String html) {
  static final int MAX_LENGTH = 32_000;

  private static final int MAX_PROBLEMS = 20;

  /**
   * The edited template.
   *
   * @throws Refusal with all that is wrong in it
   */
  Template applyTo(Templates.Current current) {
    Template now = current.template();
    Template edit =
        now.with(
            requireNonNullElse(subject, now.subject()),
            requireNonNullElse(text, now.text()),
            requireNonNullElse(html, now.html()));
    Set<String> known = names(current.shipped());
    List<String> problems = new ArrayList<>();
    check("subject", edit.subject(), known, problems);
    check("text", edit.text(), known, problems);
    check("html", edit.html(), known, problems);
    if (!problems.isEmpty()) {
      List<String> first = problems.stream().limit(MAX_PROBLEMS).toList();
      throw Refusal.unprocessable(String.join(" ", first)).with("errors", first);
    }
    return edit;
  }

  private static void check(String part, String source, Set<String> known, List<String> problems) {
    if (source.length() > MAX_LENGTH) {
      problems.add(part + " is longer than " + MAX_LENGTH + " characters.");
    } else if (source.isBlank() && !part.equals("html")) {
      problems.add(part + " is empty.");
    } else if (source.indexOf('\0') >= 0) {
      problems.add(part + " holds a NUL character.");
    } else {
      try {
        Filling.names(source).stream()
            .filter(name -> !known.contains(name))
            .limit(MAX_PROBLEMS)
            .map(name -> BadRecordException.quote(name) + "." + Spelling.suggestion(name, known))
            .forEach(rest -> problems.add(part + ": there is no value " + rest));
      } catch (MustacheException e) {
        problems.add(part + ": " + e.getMessage() + ".");
      }
    }
  }

  /** Fills it with its example, in which the given values stand in. */
  static Rendered preview(Template template, Map<String, Object> given) {
    Map<String, Object> values = new HashMap<>(Map.of("cluster", "alpha", "user", "u1"));
    values.putAll(template.example());
    values.putAll(given);
    try {
      return Filling.of(template, values);
    } catch (MustacheException e) {
      throw Refusal.unprocessable("The template cannot be filled. " + e.getMessage() + ".");
    }
  }

  /** The names of the values that a template's mails have. */
  static Set<String> names(Template shipped) {
    Set<String> names = new TreeSet<>(Set.of("cluster", "user"));
    addKeys(shipped.example(), names);
    List.of(shipped.subject(), shipped.text(), shipped.html())
        .forEach(source -> names.addAll(Filling.names(source)));
    return names;
  }

  private static void addKeys(@Nullable Object value, Set<String> names) {
    if (value instanceof Map<?, ?> map) {
      map.keySet().forEach(key -> names.add(key.toString()));
      addKeys(map.values(), names);
    } else if (value instanceof Collection<?> items) {
      items.forEach(item -> addKeys(item, names));
    }
  }
}
