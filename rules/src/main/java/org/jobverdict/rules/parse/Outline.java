package org.jobverdict.rules.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the parts of one rule stand in its file, for editing it in place. Offsets count the file's
 * own characters, whatever its line endings.
 *
 * @param whole from {@code rule} to {@code end}
 * @param when the offset of that word; that of {@code then} if the rule leaves it out
 * @param patterns in the order written
 */
public record Outline(
    String name,
    Span whole,
    int nameEnd,
    Map<String, Span> annotations,
    int when,
    int then,
    List<Place> patterns,
    List<Span> comments) {

  private static final Pattern HEAD =
      Pattern.compile("(?<![\\w$.])rule(?:\\s*+\"(_*+)\"|\\s++([\\w$]++))");
  private static final Pattern BODY = word("when|then");
  private static final Pattern THEN = word("then");
  private static final Pattern END = word("end");
  private static final Pattern FACT = Pattern.compile("(?<![\\w$])[A-Z]\\w*+\\s*+[(]");
  private static final Pattern LEAD = Pattern.compile("[\\s;)]*+(not\\s++)?");
  private static final Pattern SEMICOLON = Pattern.compile("\\s*+;");
  private static final Pattern JOINED = Pattern.compile("[\\s;]*+(?:(?:and|or)\\b|&&|[|][|])");

  /**
   * One pattern.
   *
   * @param whole with its {@code not}, if it stands alone
   * @param alone whether it is a condition by itself: unnamed, and in no group but a {@code not}
   * @param close the offset of its closing parenthesis
   */
  public record Place(Span whole, boolean alone, List<Span> constraints, int close) {}

  /** The rules of a file, with the settings if it holds them. The file must have no errors. */
  public static List<Outline> of(String text) {
    // Blanks take the place of what SourceText would drop, so that no offset moves.
    SourceText source =
        new SourceText(
            text.replace("\r\n", " \n").replaceFirst("^\uFEFF", " "),
            new Report(
                (file, line, message) -> {
                  throw new IllegalArgumentException("line " + line + ": " + message);
                },
                ""));
    String mask = source.mask();
    List<Outline> rules = new ArrayList<>();
    Matcher head = HEAD.matcher(mask);
    int from = 0;
    while (head.find(from)) {
      int when = next(BODY, mask, head.end());
      int then = next(THEN, mask, when);
      Span whole = new Span(head.start(), next(END, mask, then) + "end".length());
      Map<String, Span> annotations = new HashMap<>();
      for (SourceText.Annotation each : source.annotations()) {
        if (each.offset() > whole.start() && each.offset() < when) {
          annotations.put(each.name(), new Span(each.offset(), each.end()));
        }
      }
      int name = head.group(1) != null ? 1 : 2;
      rules.add(
          new Outline(
              text.substring(head.start(name), head.end(name)),
              whole,
              head.end(),
              Map.copyOf(annotations),
              when,
              then,
              patterns(source, mask, Math.min(when + "when".length(), then), then),
              source.comments().stream().filter(whole::holds).toList()));
      from = whole.end();
    }
    return rules;
  }

  private static List<Place> patterns(SourceText source, String mask, int start, int end) {
    List<Place> places = new ArrayList<>();
    Matcher fact = FACT.matcher(mask);
    int from = start;
    int depth = 0;
    while (fact.region(from, end).find()) {
      for (int at = from; at < fact.start(); at++) {
        depth += nesting(mask.charAt(at));
      }
      int close = source.closing(fact.end() - 1);
      Matcher lead = LEAD.matcher(mask).region(from, fact.start());
      Matcher semicolon = SEMICOLON.matcher(mask).region(close + 1, end);
      from = semicolon.lookingAt() ? semicolon.end() : close + 1;
      boolean alone =
          depth == 0 && lead.matches() && !JOINED.matcher(mask).region(from, end).lookingAt();
      int first = alone && lead.group(1) != null ? lead.start(1) : fact.start();
      places.add(
          new Place(new Span(first, from), alone, constraints(mask, fact.end(), close), close));
    }
    return List.copyOf(places);
  }

  private static List<Span> constraints(String mask, int start, int close) {
    List<Span> spans = new ArrayList<>();
    int from = start;
    int depth = 0;
    for (int at = start; at <= close; at++) {
      if (at == close || (depth == 0 && mask.charAt(at) == ',')) {
        String part = mask.substring(from, at);
        if (!part.isBlank()) {
          spans.add(
              new Span(at - part.stripLeading().length(), from + part.stripTrailing().length()));
        }
        from = at + 1;
      }
      depth += nesting(mask.charAt(at));
    }
    return List.copyOf(spans);
  }

  private static int nesting(char c) {
    return c == '(' ? 1 : c == ')' ? -1 : 0;
  }

  private static int next(Pattern word, String mask, int from) {
    Matcher found = word.matcher(mask);
    if (!found.find(from)) {
      throw new IllegalArgumentException("a rule is not complete");
    }
    return found.start();
  }

  private static Pattern word(String words) {
    return Pattern.compile("(?<![\\w$.])(?:" + words + ")(?![\\w$])");
  }
}
