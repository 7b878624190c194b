package org.jobverdict.service.web;

import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** The routes at which callers sign in, and are refused, as by InfluxDB. */
public final class InfluxPaths {
  public static final String WRITE = "/write";
  public static final String WRITE_V2 = "/api/v2/write";
  public static final String QUERY = "/query";

  private static final Set<String> ALL = Set.of(WRITE, WRITE_V2, QUERY);

  private InfluxPaths() {}

  /** Whether it comes from Telegraf's output for InfluxDB 1. */
  static boolean isTelegrafV1(ServerHttpRequest request) {
    return WRITE.equals(request.getPath().pathWithinApplication().value())
        && String.valueOf(request.getHeaders().getFirst(HttpHeaders.USER_AGENT))
            .startsWith("Telegraf");
  }

  public static boolean include(ServerHttpRequest request) {
    return ALL.contains(request.getPath().pathWithinApplication().value());
  }
}
