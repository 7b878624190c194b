package org.jobverdict.console.frame;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** Which requests are the console's. All others stay the API's, which knows no cookie. */
public final class Paths {
  private static final List<String> ROOTS =
      List.of(
          "/clusters", "/rules", "/settings", "/sign-in", "/sign-out", "/assets", "/favicon.ico");

  private Paths() {}

  public static boolean isConsole(ServerHttpRequest request) {
    return isPage(request) || isData(request);
  }

  /** Whether a script or a download asks, which wants a status and not a page. */
  public static boolean isData(ServerHttpRequest request) {
    return under(request, Stream.of(Relay.PATH));
  }

  static boolean isPage(ServerHttpRequest request) {
    return path(request).length() <= 1 || under(request, ROOTS.stream());
  }

  private static boolean under(ServerHttpRequest request, Stream<String> roots) {
    String path = path(request) + "/";
    return roots.anyMatch(root -> path.startsWith(root + "/"));
  }

  private static String path(ServerHttpRequest request) {
    return request.getPath().pathWithinApplication().value();
  }
}
