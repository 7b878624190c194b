package org.jobverdict.service.remote;

import java.time.Duration;
import org.jobverdict.service.settings.Secret;

/** A server that is never asked, for the fuzz targets that read its answers. */
public record Unasked(
    Product product,
    String url,
    Secret token,
    String user,
    Secret password,
    Duration timeout,
    int concurrency)
    implements Endpoint {
  public static final RemoteServer SERVER =
      new RemoteServer(
          "c",
          new Unasked(
              new Product("The server", "server", "/", "Bearer", "selector"),
              "http://unasked.invalid",
              null,
              null,
              null,
              Duration.ofSeconds(1),
              1));
}
