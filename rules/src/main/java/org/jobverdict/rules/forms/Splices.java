package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.rules.parse.Span;

/** Changes to spans of a file that do not overlap. No comment is lost, even from inside a span. */
final class Splices {
  static final String INDENT = "    ";

  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final Pattern REST_OF_LINE = Pattern.compile("[ \t]*+(?://[^\r\n]*+)?(?=[\r\n])");

  private record Splice(Span span, String text, boolean tidy) {}

  private final String text;
  private final List<Span> comments;
  private final String lineEnd;
  private final List<Splice> splices = new ArrayList<>();

  Splices(String text, List<Span> comments) {
    this.text = text;
    this.comments = comments;
    lineEnd = lineEndOf(text);
  }

  static String lineEndOf(String text) {
    Matcher first = LINE_END.matcher(text);
    return first.find() ? first.group() : "\n";
  }

  String lineEnd() {
    return lineEnd;
  }

  /** Insertions at one offset keep their order. */
  void insert(int offset, String added) {
    splices.add(new Splice(new Span(offset, offset), added, false));
  }

  /** Adds whole lines before a word, which then starts a line too. */
  void insertLines(int word, List<String> lines) {
    int start = blanksBefore(text, word, 0);
    String added = String.join(lineEnd, lines) + lineEnd;
    if (lineBreak(text, start - 1)) {
      insert(start, added);
    } else {
      insert(word, lineEnd + added);
    }
  }

  /** The end of the line, if only a comment follows the offset; it belongs to what precedes it. */
  int pastComment(int offset) {
    Matcher rest = REST_OF_LINE.matcher(text).region(offset, text.length());
    return rest.lookingAt() ? rest.end() : offset;
  }

  /** Removes a span with the blanks around it, and its line if nothing else stands there. */
  void remove(Span span) {
    String kept = commentsIn(span);
    splices.add(new Splice(span, kept, kept.isEmpty()));
  }

  /** Removes exactly the span. */
  void cut(Span span) {
    replace(span, "");
  }

  void replace(Span span, String replacement) {
    splices.add(new Splice(span, commentsIn(span) + replacement, false));
  }

  private String commentsIn(Span span) {
    StringBuilder kept = new StringBuilder();
    for (Span comment : comments) {
      if (span.holds(comment)) {
        String words = comment.in(text).replaceFirst("\r\\z", "");
        kept.append(words).append(words.startsWith("//") ? lineEnd + INDENT : " ");
      }
    }
    if (!kept.isEmpty() && !Character.isWhitespace(text.charAt(span.start() - 1))) {
      kept.insert(0, ' ');
    }
    return kept.toString();
  }

  String apply() {
    splices.sort(
        Comparator.comparingInt((Splice splice) -> splice.span.start())
            .thenComparingInt(splice -> splice.span.end()));
    StringBuilder edited = new StringBuilder(text);
    for (int i = splices.size() - 1; i >= 0; i--) {
      Splice splice = splices.get(i);
      int start = splice.span.start();
      edited.replace(start, splice.span.end(), splice.text);
      if (splice.tidy) {
        closeGap(edited, start, i == 0 ? 0 : splices.get(i - 1).span.end());
      }
    }
    return edited.toString();
  }

  /** Takes away the blanks or the empty line that a removal left, but nothing before the floor. */
  private static void closeGap(StringBuilder text, int gap, int floor) {
    int start = blanksBefore(text, gap, floor);
    int end = gap;
    while (blank(text, end)) {
      end++;
    }
    boolean first = start == 0 || lineBreak(text, start - 1);
    if (first && lineBreak(text, end)) {
      text.delete(start, end + (text.indexOf("\r\n", end) == end ? 2 : 1));
    } else if (first) {
      text.delete(gap, end);
    } else if (end > gap || lineBreak(text, end)) {
      text.delete(start, gap);
    } else if (wordAt(text, gap - 1) && wordAt(text, gap)) {
      text.insert(gap, ' ');
    }
  }

  private static int blanksBefore(CharSequence text, int offset, int floor) {
    int start = offset;
    while (start > floor && blank(text, start - 1)) {
      start--;
    }
    return start;
  }

  private static boolean blank(CharSequence text, int at) {
    return charAt(text, at) == ' ' || charAt(text, at) == '\t';
  }

  private static boolean lineBreak(CharSequence text, int at) {
    return charAt(text, at) == '\n' || charAt(text, at) == '\r';
  }

  private static boolean wordAt(CharSequence text, int at) {
    return Character.isLetterOrDigit(charAt(text, at));
  }

  private static char charAt(CharSequence text, int at) {
    return at >= 0 && at < text.length() ? text.charAt(at) : 0;
  }
}
