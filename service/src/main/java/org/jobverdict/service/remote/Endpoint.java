package org.jobverdict.service.remote;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import java.util.Map;
import org.jobverdict.service.settings.PublicUrl;
import org.jobverdict.service.settings.Secret;
import org.jspecify.annotations.Nullable;

/** The settings that say where a server is and how hard it may be pressed. */
public interface Endpoint {
  /**
   * A kind of server.
   *
   * @param section its name in the settings and in the status of sources
   * @param path where it takes queries
   * @param tokenScheme what stands before a token in the header Authorization
   * @param picker the setting that tells one cluster's series from those of others
   */
  record Product(String title, String section, String path, String tokenScheme, String picker) {}

  Product product();

  /** Sent with every query. */
  default Map<String, String> headers() {
    return Map.of();
  }

  String url();

  @Nullable Secret token();

  @Nullable String user();

  @Nullable Secret password();

  /** For one request. */
  Duration timeout();

  /** Requests under way at once, whoever asks. */
  int concurrency();

  /** For the constructors of settings; no message repeats a value, which may hold a secret. */
  static void check(
      @Nullable String url,
      @Nullable Secret token,
      @Nullable String user,
      @Nullable Secret password,
      Duration timeout,
      int concurrency) {
    require(
        url != null && PublicUrl.isPlainAddress(url.strip()),
        "url must be an http:// or https:// address, without a user, a password or a query");
    require(token == null || user == null, "give token, or user and password, not both");
    require((user == null) == (password == null), "user and password go together");
    require(user == null || !user.contains(":"), "user must not hold a colon");
    require(
        timeout.toMillis() >= 100 && timeout.toMinutes() <= 10,
        "timeout must be from 100ms to 10m, with its unit, as in 30s");
    require(concurrency >= 1 && concurrency <= 32, "concurrency must be from 1 to 32");
  }
}
