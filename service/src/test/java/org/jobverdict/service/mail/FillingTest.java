package org.jobverdict.service.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.samskivert.mustache.MustacheException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jobverdict.service.web.Refusal;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

class FillingTest {
  private static Template everywhere(String source) {
    return new Template("t", "", source, source, source, Map.of("jobs", List.of(Map.of("id", 1))));
  }

  private static String text(String source, Map<String, ?> values) {
    return Filling.of(everywhere(source), values).text();
  }

  private static String anyOf(Random random, String... pieces) {
    return random
        .ints(random.nextInt(40), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(Collectors.joining());
  }

  @Test
  void fillsListsNumbersAndWhatIsMissing() {
    Map<String, ?> values =
        Map.of(
            "jobs", List.of(Map.of("id", "7", "hours", 1.2e7), Map.of("id", "8", "hours", 0.5)),
            "nodes", List.of("cn1", "cn2"),
            "none", "");
    assertThat(
            text(
                "{{#jobs}}{{id}}: {{hours}}; {{/jobs}}{{nodes}}{{gone}}{{^none}}!{{/none}}",
                values))
        .isEqualTo("7: 12000000; 8: 0.5; cn1, cn2!");
  }

  @Test
  void noMethodOrFieldOfAValueCanBeReached() {
    String source =
        "{{name.class.name}}{{name.length}}{{#name}}{{getClass}}{{bytes}}{{/name}}{{list.size}}{{time.epochSecond}}";
    assertThat(text(source, Map.of("name", "x", "list", List.of(1), "time", Instant.EPOCH)))
        .isEmpty();
  }

  @Test
  void anyValueStaysText() {
    Random random = new Random(7);
    for (int i = 0; i < 1000; i++) {
      String name =
          anyOf(
              random,
              "<b>",
              "&",
              "\"",
              "'",
              "\n",
              "\r",
              "\0",
              "\u001b",
              "\u0085",
              "\u2028",
              "=",
              "?",
              "{{name}}",
              "$(id)",
              "ü",
              "😀",
              " ",
              "a long stretch of words");
      Rendered mail = Filling.of(everywhere("{{name}}{{{name}}}{{&name}}"), Map.of("name", name));
      assertThat(mail.subject()).doesNotContainPattern("[\\p{Cc}\\p{Zl}]|=\\?");
      assertThat(mail.subject().codePoints().count()).isLessThanOrEqualTo(Filling.MAX_SUBJECT);
      assertThat(mail.html()).doesNotContainPattern("[<>\"']");
      assertThat(HtmlUtils.htmlUnescape(mail.html())).isEqualTo(mail.text());
      assertThat(mail.text()).doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
      if (name.matches("\\P{Cc}*")) {
        assertThat(mail.text()).isEqualTo(name.repeat(3));
      }
    }
  }

  @Test
  void anyDraftIsFilledOrRefused() {
    Random random = new Random(7);
    Template shipped = everywhere("x");
    int filled = 0;
    for (int i = 0; i < 5000; i++) {
      String source =
          anyOf(
              random,
              "{{",
              "}}",
              "{",
              "}",
              "#",
              "/",
              "^",
              "=",
              ".",
              " ",
              "\n",
              ">",
              "!",
              "&",
              "jobs",
              "{{#jobs}}",
              "{{/jobs}}",
              "{{id}}",
              "0");
      try {
        var current = new Templates.Current(shipped, shipped, null, null);
        TemplateEdit.preview(new TemplateEdit(null, source, null).applyTo(current), Map.of());
        filled++;
      } catch (Refusal e) {
        assertThat(e.status().value()).isEqualTo(422);
      }
    }
    assertThat(filled).isBetween(100, 4900);
  }

  @Test
  void workAndOutputAreBounded() {
    Map<String, ?> values = Map.of("a", Collections.nCopies(100, 1));
    assertThatThrownBy(() -> text("{{#a}}".repeat(9) + "{{/a}}".repeat(9), values))
        .isInstanceOf(MustacheException.class)
        .hasMessageContaining("steps");
    assertThatThrownBy(() -> text("{{#a}}" + "x".repeat(6000) + "{{/a}}", values))
        .hasMessageContaining("characters");
    assertThatThrownBy(() -> Filling.names("{{#a}}".repeat(2600) + "{{/a}}".repeat(2600)))
        .hasMessageContaining("sections");
  }

  @Test
  void theDefaultStandsInForAnEditThatFailsOnRealValues() {
    Template edit = everywhere("{{#a}}{{#a}}{{#a}}x{{/a}}{{/a}}{{/a}}");
    var current = new Templates.Current(edit, everywhere("default"), Instant.EPOCH, "admin");
    assertThat(current.fill(Map.of("a", List.of(1))).text()).isEqualTo("x");
    assertThat(current.fill(Map.of("a", Collections.nCopies(100, 1))).text()).isEqualTo("default");
  }
}
