package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.rules.syntax.Rule;
import org.junit.jupiter.api.Test;

/** Holds docs/catalogue.md to the built-in rules. With -Drewrite=true, it writes the lists anew. */
class CataloguePageTest {
  private static final Path PAGE = Path.of("../docs/catalogue.md");

  private final RuleSet builtIn = Fixtures.compile(RuleFiles.builtIn());

  @Test
  void theListsAreThoseOfTheRules() throws IOException {
    String wanted = CataloguePage.filled(Files.readString(PAGE), builtIn.rules());
    if (Boolean.getBoolean("rewrite")) {
      Files.writeString(PAGE, wanted);
    }

    assertThat(Files.readAllLines(PAGE))
        .as("docs/catalogue.md, which names the command that writes it anew")
        .isEqualTo(wanted.lines().toList());
    assertThat(builtIn.rules())
        .allSatisfy(rule -> assertThat(wanted).contains("`" + rule.id() + "`"));
    assertThat(wanted).contains("minimum run time, " + (long) builtIn.minimumRunSeconds() + " s");
  }

  @Test
  void onlyRulesThatExistAreCredited() throws IOException {
    String page = Files.readString(PAGE);
    List<String> credited =
        Pattern.compile("`([^`]+)`")
            .matcher(page.substring(page.indexOf("## Credits")))
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(credited).isNotEmpty().isSubsetOf(builtIn.rules().stream().map(Rule::id).toList());
  }
}
