package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewerDataTest {
  @Test
  void dataOfAnotherPostgresIsRefusedAndKeepsItsPrograms(@TempDir Path dir) throws IOException {
    Path folder = dir.resolve("embedded-postgres");
    Files.writeString(
        Files.createDirectories(folder.resolve("data")).resolve("PG_VERSION"), "99\n");
    Files.createDirectory(folder.resolve("programs-99"));

    assertThatThrownBy(() -> EmbeddedServer.start(dir, 2))
        .isInstanceOf(UnusableDatabaseException.class)
        .hasMessageContaining("is of PostgreSQL 99");

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("data", "lock", "programs-99");
  }
}
