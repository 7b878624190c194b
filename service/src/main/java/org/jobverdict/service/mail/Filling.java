package org.jobverdict.service.mail;

import com.samskivert.mustache.BasicCollector;
import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills Mustache texts. Values are looked up in maps and lists alone, never by reflection, so a
 * template can call nothing. What is wrong with one is told by a {@link MustacheException}.
 */
final class Filling {
  static final int MAX_OUTPUT = 500_000;
  static final int MAX_SECTIONS = 200;
  static final int MAX_SUBJECT = 200;
  private static final int MAX_STEPS = 200_000;

  /** Control characters but tab and line feed, and those that reverse the text after them. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\n]]");

  private final StringBuilder output = new StringBuilder();
  private int steps;

  private Filling() {}

  static Rendered of(Template template, Map<String, ?> values) {
    return new Rendered(
        oneLine(new Filling().fill(template.subject(), values, false)),
        new Filling().fill(template.text(), values, false),
        new Filling().fill(template.html(), values, true));
  }

  private static String oneLine(String subject) {
    // A mail program would decode "=?" as the start of an encoded word, line breaks and all.
    String line = subject.replaceAll("[\\s\\p{Zl}\\p{Zp}]+", " ").replace("=?", "= ?").strip();
    return line.codePointCount(0, line.length()) <= MAX_SUBJECT
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_SUBJECT - 1)) + "…";
  }

  private String fill(String source, Map<String, ?> values, boolean html) {
    // The formatter escapes, and not the escaper, which {{{name}}} would get around.
    Mustache.Compiler compiler =
        Mustache.compiler()
            .withCollector(new PlainValues())
            .withFormatter(value -> html ? Escapers.HTML.escape(format(value)) : format(value))
            .escapeHTML(false)
            .defaultValue("")
            .emptyStringIsFalse(true);
    try {
      compile(compiler, source).execute(values, new BoundedOutput());
    } catch (NullPointerException e) {
      throw new MustacheException("A list that it goes through holds null");
    } catch (IndexOutOfBoundsException e) {
      throw new MustacheException("A name in a tag is empty");
    }
    return UNPRINTABLE.matcher(output.toString().replace("\r\n", "\n")).replaceAll("\uFFFD");
  }

  private static com.samskivert.mustache.Template compile(Mustache.Compiler compiler, String text) {
    try {
      return compiler.compile(text);
    } catch (IndexOutOfBoundsException e) {
      throw new MustacheException("A tag is empty");
    }
  }

  private static String format(@Nullable Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Filling::format).collect(Collectors.joining(", "));
    }
    return value == null ? "" : value.toString();
  }

  /** The names that a text asks for; both parts of one such as job.id. */
  static Set<String> names(String source) {
    Names names = new Names();
    compile(Mustache.compiler(), source).visit(names);
    return names.found;
  }

  /** Sections within sections multiply, and need not write anything. */
  private void spend(int more) {
    steps += more;
    if (steps > MAX_STEPS) {
      throw new MustacheException("It takes more than " + MAX_STEPS + " steps");
    }
  }

  private final class PlainValues extends BasicCollector {
    @Override
    public @Nullable Iterator<?> toIterator(Object value) {
      spend(value instanceof Collection<?> items ? items.size() + 1 : 1);
      return value instanceof Collection<?> items ? items.iterator() : null;
    }

    @Override
    public <K, V> Map<K, V> createFetcherCache() {
      return new HashMap<>();
    }
  }

  private final class BoundedOutput extends Writer {
    @Override
    public void write(char[] text, int from, int length) {
      spend(1);
      if (output.length() + length > MAX_OUTPUT) {
        throw new MustacheException("It gives more than " + MAX_OUTPUT + " characters");
      }
      output.append(text, from, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  private static final class Names implements Mustache.Visitor {
    private final Set<String> found = new TreeSet<>();
    private int sections;

    @Override
    public void visitText(String text) {}

    @Override
    public void visitVariable(String name) {
      Pattern.compile("\\.")
          .splitAsStream(name)
          .filter(part -> !part.matches("\\d+|this|-first|-last|-index"))
          .forEach(found::add);
    }

    @Override
    public boolean visitSection(String name) {
      if (++sections > MAX_SECTIONS) {
        throw new MustacheException("It has more than " + MAX_SECTIONS + " sections");
      }
      visitVariable(name);
      return true;
    }

    @Override
    public boolean visitInvertedSection(String name) {
      return visitSection(name);
    }

    @Override
    public boolean visitInclude(String name) {
      throw new MustacheException("A template cannot include or extend another");
    }

    @Override
    public boolean visitParent(String name) {
      return visitInclude(name);
    }

    @Override
    public boolean visitBlock(String name) {
      return visitInclude(name);
    }
  }
}
