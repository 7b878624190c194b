package org.jobverdict.service.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.r2dbc.postgresql.api.PostgresqlConnection;
import io.r2dbc.spi.Wrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** Builds a line in the text format of PostgreSQL's COPY. */
public final class CopyRow {
  private final StringBuilder line;

  public CopyRow(int capacity) {
    line = new StringBuilder(capacity);
  }

  /** Runs {@code copy … from stdin} in the caller's transaction. Its parts end with whole lines. */
  public static Mono<Void> copy(DatabaseClient database, String sql, List<byte[]> parts) {
    return database.inConnection(
        connection -> {
          Object driver = connection;
          while (!(driver instanceof PostgresqlConnection)) {
            driver = ((Wrapped<?>) driver).unwrap();
          }
          return ((PostgresqlConnection) driver)
              .copyIn(sql, Mono.just(Unpooled.copiedBuffer(parts.toArray(byte[][]::new))))
              .then()
              // It is never cancelled, so the connection is not left in the middle of it.
              .cache();
        });
  }

  /** Adds the value's text. */
  public CopyRow add(@Nullable Object value) {
    if (!line.isEmpty()) {
      line.append('\t');
    }
    line.append(value == null ? "\\N" : escaped(value.toString()));
    return this;
  }

  /** The whole line. The first value must not be an empty text. */
  public byte[] end() {
    return line.append('\n').toString().getBytes(UTF_8);
  }

  private static String escaped(String text) {
    return text.indexOf('\\') < 0
            && text.indexOf('\t') < 0
            && text.indexOf('\n') < 0
            && text.indexOf('\r') < 0
        ? text
        : text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r");
  }
}
