package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.sacct.SacctReader;
import org.jobverdict.facts.text.UnreadableInputException;

/**
 * The start of an input, and the format that it shows.
 *
 * @param text one character for each byte
 * @param preambleBytes what stands above a JSON document, such as a prompt
 */
record Head(String text, Format format, int preambleBytes, int preambleLines) {
  enum Format {
    SACCT_TEXT,
    JSON_LINES,
    JSON_DOCUMENTS
  }

  private static final int BYTES = 1 << 16;
  private static final int MAX_PREAMBLE_LINES = 10;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern LINE = Pattern.compile("([^\\r\\n]*)(?:\\r\\n?|\\n|$)");
  private static final Pattern DOCUMENT =
      Pattern.compile(
          "\\s*+(?:\\[\\s*+[\\[{\\]]|\\{[ \\t]*+[\\r\\n]|\\{\\s*+\"(?:jobs|meta|errors|warnings|last_\\w+)\")");
  private static final Pattern OBJECT = Pattern.compile("\\s*+\\{\\s*+[\"'}]");

  static boolean gzipped(BufferedInputStream in) throws IOException {
    return peek(in, 2).equals("\u001f\u008b");
  }

  /** By the mark at byte 257 that every tar of this century has, and the zeros before it. */
  static boolean tar(BufferedInputStream in) throws IOException {
    String header = peek(in, 262);
    return header.startsWith("ustar", 257) && header.indexOf('\0') >= 0;
  }

  /** Leaves the stream at its first byte of content. */
  static String start(BufferedInputStream in) throws IOException {
    if (peek(in, BYTE_ORDER_MARK.length()).equals(BYTE_ORDER_MARK)) {
      in.skipNBytes(BYTE_ORDER_MARK.length());
    }
    return peek(in, BYTES);
  }

  /** Leaves the stream as {@link #start} does. */
  static Head of(BufferedInputStream in) throws IOException, UnreadableInputException {
    String text = start(in);
    // A crash can leave zeros further down a text file, and those cost only their lines.
    if (text.lastIndexOf('\0', 1024) >= 0) {
      throw UnreadableInputException.found(
          "is not UTF-8 text or gzip (save a spreadsheet as CSV UTF-8)");
    }
    Matcher line = LINE.matcher(text);
    int lines = 0;
    for (int filled = 0; filled < MAX_PREAMBLE_LINES && line.find(); lines++) {
      if (line.group(1).isBlank()) {
        continue;
      }
      filled++;
      if (DOCUMENT.matcher(text).region(line.start(), text.length()).lookingAt()) {
        return new Head(text, Format.JSON_DOCUMENTS, line.start(), lines);
      }
      if (OBJECT.matcher(line.group(1)).lookingAt()) {
        return new Head(text, Format.JSON_LINES, 0, 0);
      }
      if (SacctReader.isHeader(line.group(1))) {
        break;
      }
    }
    return new Head(text, Format.SACCT_TEXT, 0, 0);
  }

  private static String peek(BufferedInputStream in, int count) throws IOException {
    in.mark(count);
    String text = new String(in.readNBytes(count), ISO_8859_1);
    in.reset();
    return text;
  }
}
