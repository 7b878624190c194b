package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;

/**
 * The three Mustache texts of one kind of mail.
 *
 * @param html empty for a mail of plain text alone
 * @param example the values of a preview. An edit may use only the names in it or in the default.
 */
public record Template(
    String name,
    String description,
    String subject,
    String text,
    String html,
    Map<String, Object> example) {

  /** From {@code mail/NAME.subject}, {@code .txt} and {@code .html} on the class path. */
  public static Template resource(String name, String description, Map<String, Object> example) {
    return new Template(
        name,
        description,
        read(name + ".subject").strip(),
        read(name + ".txt"),
        read(name + ".html"),
        example);
  }

  private static String read(String file) {
    try {
      return new ClassPathResource("mail/" + file, Template.class.getClassLoader())
          .getContentAsString(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Template with(String newSubject, String newText, String newHtml) {
    return new Template(name, description, newSubject, newText, newHtml, example);
  }
}
