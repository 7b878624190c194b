package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
  @Test
  void escapesAreDecodedAndAPlusStaysAPlus() {
    Address address =
        Address.parse(
            "postgresql://a%40b:p%2F%25+:x@db_1.example:6432/my%20db?sslmode=verify-full&sslrootcert=/ca.pem");
    assertThat(address)
        .isEqualTo(
            new Address("db_1.example", 6432, "my db", "a@b", "p/%+:x", "verify-full", "/ca.pem"));
    assertThat(address).hasToString("db_1.example:6432/my db");
  }

  @Test
  void portPasswordAndModeHaveDefaults() {
    assertThat(Address.parse("postgres://u@[::1]/d"))
        .isEqualTo(new Address("::1", 5432, "d", "u", "", "prefer", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://u:secret@h/d",
        "postgresql://u:secret@h",
        "postgresql://u:a@secret@h/d",
        "postgresql://u:secret%@h/d",
        "postgresql://u:secret@h:70000/d",
        "postgresql://u@h/d?password=secret",
        "postgresql://u@h/d?sslmode=secret",
        "postgresql://u:secret/d"
      })
  void aWrongUrlIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> Address.parse(url))
        .isInstanceOf(UnusableDatabaseException.class)
        .hasMessageStartingWith("JOBVERDICT_DATABASE_URL")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  @Test
  void theDataDirectoryFollowsXdg() {
    DatabaseSettings settings = new DatabaseSettings(null, "", 20);
    assertThat(settings.folder(Map.of("XDG_DATA_HOME", "/x", "HOME", "/h")))
        .hasToString("/x/jobverdict");
    assertThat(settings.folder(Map.of("XDG_DATA_HOME", "", "HOME", "/h")))
        .hasToString("/h/.local/share/jobverdict");
  }
}
