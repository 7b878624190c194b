package org.jobverdict.console.signin;

import java.net.URI;
import org.jobverdict.console.frame.Link;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;

/**
 * The page that was first asked for.
 *
 * @param page encoded, with its query and without the prefix; never on another host
 */
record Return(String page) {
  static final String PARAMETER = "next";

  private static final Return HOME = new Return("/");
  private static final int LONGEST = 1200;
  private static final String LOCAL = "/(?!/)(?:[\\w!$&'()*+,./:;=?@~-]|%\\p{XDigit}{2})*+";

  /** The first page, in place of anything that is not a page here. */
  static Return to(@Nullable String page) {
    return page != null && page.length() <= LONGEST && page.matches(LOCAL) && !page.contains("/.")
        ? new Return(page)
        : HOME;
  }

  /** A change cannot be repeated by a redirect. */
  static Return after(ServerHttpRequest request) {
    String query = request.getURI().getRawQuery();
    return request.getMethod().equals(HttpMethod.GET)
        ? to(request.getPath().pathWithinApplication().value() + (query == null ? "" : "?" + query))
        : HOME;
  }

  Link by(String path) {
    return Link.to(path).with(PARAMETER, equals(HOME) ? null : page);
  }

  URI under(String prefix) {
    return URI.create(prefix + page);
  }
}
