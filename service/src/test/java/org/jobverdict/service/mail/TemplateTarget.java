package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;

/** The fuzz target for the text of a mail template. */
public final class TemplateTarget {
  private static final Template SHIPPED =
      new Template(
          "t",
          "",
          "s",
          "t",
          "",
          Map.of(
              "share", 0.5, "late", true, "jobs", List.of(Map.of("id", "<7>"), Map.of("id", 8))));

  private TemplateTarget() {}

  public static boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    Template edit =
        new TemplateEdit(text, text, text)
            .applyTo(new Templates.Current(SHIPPED, SHIPPED, null, null));
    return !TemplateEdit.preview(edit, Map.of()).text().isEmpty();
  }
}
