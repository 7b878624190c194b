package org.jobverdict.service.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Changes the real document in one place. R stands for /api/v1, and S for the schemas. */
class BreakingChangesTest {
  private CommittedDocument copy;

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    copy = new CommittedDocument(Files.copy(CommittedDocument.OURS.file(), folder.resolve("api")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          R~1me                                   |                      | get /api/v1/me is gone
          R~1tokens/post                          |                      | post /api/v1/tokens is gone
          R~1me/get/operationId                   | "me"                 | operationId had the values [getMe]
          R~1audit/get/parameters/0               |                      | /audit query action is gone
          R~1audit/get/parameters/0/required      | true                 | query action is now required
          R~1audit/get/parameters/0/schema/type   | "integer"            | action was [string] and is [integer]
          R~1audit/get/parameters/0/schema/enum   | ["a"]                | action had the values []
          R~1audit/get/responses/200/content/text~1csv |                 | text/csv is gone
          R~1evaluations/post/responses/202       |                      | answer 202 is gone
          R~1mails~1test/post/requestBody/required | true                | body is now required
          R~1me/get/requestBody                   | {"required": true}   | body is now required
          S/Verdict/properties/user               |                      | items[].user is gone
          S/Conclusion/properties/advice          |                      | conclusions[].advice is gone
          S/Excuse/properties/id                  |                      | excuse.id is gone
          S/Figures/properties/lowCpuJobs         |                      | lowCpuJobs is gone
          S/Verdict/properties/outcome/enum/2     |                      | outcome had the values
          S/Verdict/properties/outcome/enum       |                      | outcome had the values
          S/TokenRequest/properties/role/enum/0   |                      | role had the values
          S/Verdict/properties/id/type            | "integer"            | id was [string] and is [integer]
          S/Verdict/properties/id/type            | ["string", "null"]   | id was [string] and is [null, string]
          S/Verdict/properties/id/type            |                      | id was [string] and is []
          S/Verdict/properties/nodes/items/type   | "object"             | nodes[] was [string] and is [object]
          S/Verdict/properties/end/format         | "date"               | end had the format
          S/TokenRequest/properties/user          |                      | json.user is gone
          S/TokenRequest/properties/user/type     | "string"             | user was [null, string] and is [string]
          S/TokenRequest/required                 | ["user"]             | json.user is now required
          S/WholeIncident/required                | ["cause"]            | json.cause is now required
          """)
  void aBreakFailsAndCannotBeRewrittenAway(String place, String value, String complaint) {
    JsonNode broken = changed(place, value);
    assertThatThrownBy(() -> copy.check(broken, true))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(complaint);
    assertThat(copy.file()).hasSameBinaryContentAs(CommittedDocument.OURS.file());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          R~1new                                | {"post": {"requestBody": {"required": true}}}
          R~1me/get/parameters                  | [{"name": "all", "in": "query"}]
          R~1me/get/summary                     | "Other words"
          S/Verdict/properties/more             | {"type": "string"}
          S/Verdict/properties/user/type        | "string"
          S/Conclusion/properties/kind/enum     | ["problem", "advice", "note"]
          S/TokenRequest/properties/expires     | {"type": "string"}
          S/TokenRequest/properties/role/enum   |
          S/TokenRequest/required               |
          """)
  void aHarmlessChangeFailsUntilItIsRewritten(String place, String value) throws IOException {
    JsonNode grown = changed(place, value);
    assertThatThrownBy(() -> copy.check(grown, false)).hasMessageContaining("-Dopenapi=rewrite");
    copy.check(grown, true);
    assertThat(copy.read()).isEqualTo(grown);
  }

  /** Without a value, what is there is removed. */
  private JsonNode changed(String place, String value) {
    JsonPointer pointer =
        JsonPointer.compile(
            place.replaceFirst("^R", "/paths/~1api~1v1").replaceFirst("^S", "/components/schemas"));
    JsonNode document = copy.read();
    JsonNode parent = document.requiredAt(pointer.head());
    if (parent.isArray()) {
      parent.asArray().remove(pointer.last().getMatchingIndex());
    } else if (value == null) {
      parent.asObject().remove(pointer.last().getMatchingProperty());
    } else {
      parent
          .asObject()
          .set(pointer.last().getMatchingProperty(), JsonMapper.shared().readTree(value));
    }
    return document;
  }
}
