package org.jobverdict.service.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The OpenAPI document in the repository. It follows the served one, but never across a break. */
record CommittedDocument(Path file) {
  static final CommittedDocument OURS = new CommittedDocument(Path.of("../docs/openapi.json"));

  private static final String REWRITE =
      "mvn -Dquick -pl service -am test -Dtest=OpenApiTest"
          + " -Dsurefire.failIfNoSpecifiedTests=false -Dopenapi=rewrite";

  static JsonNode served() {
    return Answer.to(TestService.shared(), "GET /v3/api-docs", null, null).is(200).json();
  }

  JsonNode read() {
    return JsonMapper.shared().readTree(file);
  }

  void check(JsonNode served, boolean rewrite) throws IOException {
    assertThat(new Contract(read()).breaksIn(new Contract(served)))
        .as("changes that break clients of %s", file)
        .isEmpty();
    String text = text(served);
    if (rewrite) {
      Files.writeString(file, text);
    }
    assertThat(Files.readString(file).equals(text))
        .withFailMessage("%s is not what the service answers. Run: %s", file, REWRITE)
        .isTrue();
  }

  static String text(JsonNode document) {
    Separators separators =
        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter(" ", "\n"));
    return JsonMapper.shared().writer().with(printer).writeValueAsString(document) + "\n";
  }
}
