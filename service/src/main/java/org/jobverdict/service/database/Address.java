package org.jobverdict.service.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionFactory;
import io.r2dbc.postgresql.client.SSLMode;
import io.r2dbc.spi.ConnectionFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.springframework.web.util.UriUtils;

/** How to reach a PostgreSQL, through either driver. No message or log shows the password. */
record Address(
    String host,
    int port,
    String database,
    String user,
    String password,
    String sslMode,
    @Nullable String rootCertificate,
    String sessionName) {

  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?<user>[^:@/]+)(?::(?<password>[^@]*))?"
              + "@(?:\\[(?<ipv6>[0-9a-fA-F:.]+)]|(?<host>[\\w.-]+))(?::(?<port>\\d{1,5}))?"
              + "/(?<database>[^?/@]+)(?:\\?(?<query>[^@]*))?");
  private static final List<String> SSL_MODES =
      List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
  private static final int CONNECT_SECONDS = 4;

  Address(
      String host,
      int port,
      String database,
      String user,
      String password,
      String sslMode,
      @Nullable String rootCertificate) {
    this(host, port, database, user, password, sslMode, rootCertificate, "jobverdict");
  }

  Address usedBy(Instance instance) {
    return new Address(
        host, port, database, user, password, sslMode, rootCertificate, instance.name());
  }

  /** Refusals quote nothing, since any part of a mistyped URL may be the password. */
  static Address parse(String url) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw wrong(
          "must look like postgresql://user:password@host:5432/database, with signs such as @"
              + " percent-encoded");
    }
    int port = Integer.parseInt(requireNonNullElse(parts.group("port"), "5432"));
    if (port < 1 || port > 65_535) {
      throw wrong("must have a port from 1 to 65535");
    }
    Map<String, String> options = options(requireNonNullElse(parts.group("query"), ""));
    String sslMode = options.getOrDefault("sslmode", "prefer");
    if (!SSL_MODES.contains(sslMode)) {
      throw wrong("must have one of these as sslmode: " + String.join(", ", SSL_MODES));
    }
    return new Address(
        requireNonNullElse(parts.group("ipv6"), parts.group("host")),
        port,
        decode(parts.group("database")),
        decode(parts.group("user")),
        decode(requireNonNullElse(parts.group("password"), "")),
        sslMode,
        options.get("sslrootcert"));
  }

  private static Map<String, String> options(String query) {
    Map<String, String> options = new HashMap<>();
    for (String option : query.isEmpty() ? new String[0] : query.split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length < 2 || !Set.of("sslmode", "sslrootcert").contains(pair[0])) {
        throw wrong("takes no other parameters than sslmode=… and sslrootcert=…");
      }
      options.put(pair[0], decode(pair[1]));
    }
    return options;
  }

  private static String decode(String part) {
    try {
      return UriUtils.decode(part, UTF_8);
    } catch (IllegalArgumentException e) {
      throw wrong("has a % that starts no escape; write a percent sign as %25");
    }
  }

  private static UnusableDatabaseException wrong(String fault) {
    return new UnusableDatabaseException(
        "JOBVERDICT_DATABASE_URL, or jobverdict.database-url, " + fault + ".");
  }

  /** Unpooled. A patience of 0 waits for an answer for ever. */
  PGSimpleDataSource jdbc(int patienceSeconds) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setServerNames(new String[] {host.contains(":") ? "[" + host + "]" : host});
    source.setPortNumbers(new int[] {port});
    source.setDatabaseName(database);
    source.setUser(user);
    source.setPassword(password);
    source.setSslMode(sslMode);
    if (rootCertificate != null) {
      source.setSslRootCert(rootCertificate);
    } else if (sslMode.startsWith("verify")) {
      // Trust what the other driver trusts: Java's own store.
      source.setSslfactory(DefaultJavaSSLFactory.class.getName());
    }
    source.setApplicationName(sessionName);
    source.setConnectTimeout(CONNECT_SECONDS);
    source.setLoginTimeout(2 * CONNECT_SECONDS);
    source.setSocketTimeout(patienceSeconds);
    source.setTcpKeepAlive(true);
    return source;
  }

  /** Unpooled. */
  ConnectionFactory r2dbc() {
    PostgresqlConnectionConfiguration.Builder builder =
        PostgresqlConnectionConfiguration.builder()
            .host(host)
            .port(port)
            .database(database)
            .username(user)
            .password(password)
            .sslMode(SSLMode.fromValue(sslMode))
            .applicationName(sessionName)
            .timeZone("UTC")
            .connectTimeout(Duration.ofSeconds(CONNECT_SECONDS))
            .tcpKeepAlive(true);
    if (rootCertificate != null) {
      builder.sslRootCert(rootCertificate);
    }
    return new PostgresqlConnectionFactory(builder.build());
  }

  @Override
  public String toString() {
    return host + ":" + port + "/" + database;
  }
}
