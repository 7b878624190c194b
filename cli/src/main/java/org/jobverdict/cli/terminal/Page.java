package org.jobverdict.cli.terminal;

/** Text for a person, within {@link #WIDTH} columns. Whatever is put on it is made safe. */
public final class Page {
  static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();
  private final boolean color;

  public Page(boolean color) {
    this.color = color;
  }

  public void gap() {
    if (!text.isEmpty()) {
      text.append('\n');
    }
  }

  /** Starts a section. */
  public void heading(String heading) {
    gap();
    paragraph("", heading, Style.STRONG);
  }

  public void paragraph(String lead, String words) {
    paragraph(lead, words, Style.PLAIN);
  }

  /** Wraps the words, with the lead before the first line and as many blanks before the rest. */
  public void paragraph(String lead, String words, Style style) {
    String margin = SafeText.line(lead);
    int indent = SafeText.width(margin);
    int room = Math.max(20, WIDTH - indent);
    String rest = SafeText.line(words);
    do {
      int end = SafeText.fitting(rest, room);
      int blank = end == rest.length() ? -1 : lastBreak(rest, end);
      end = blank > 0 ? blank : end;
      add((margin + rest.substring(0, end)).stripTrailing(), style);
      rest = rest.substring(end).stripLeading();
      margin = " ".repeat(indent);
    } while (!rest.isEmpty());
  }

  /** One line however long, so that it can be pasted. */
  public void command(String lead, String command) {
    add(SafeText.line(lead + command), Style.PLAIN);
  }

  public void table(Table table) {
    table.render(this::add);
  }

  @Override
  public String toString() {
    return text.toString();
  }

  /** A percent sign stays with its number. */
  private static int lastBreak(String words, int end) {
    int blank = words.lastIndexOf(' ', end);
    return words.startsWith(" %", blank) ? words.lastIndexOf(' ', blank - 1) : blank;
  }

  private void add(String line, Style style) {
    text.append(color ? style.apply(line) : line).append('\n');
  }
}
