package org.jobverdict.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import org.springframework.web.util.UriUtils;

/** A path with a query, of a page or of the API, in which every value is encoded. Immutable. */
public final class Link {
  private final String path;
  private final List<Map.Entry<String, String>> query;

  private Link(String path, List<Map.Entry<String, String>> query) {
    this.path = path;
    this.query = query;
  }

  /** Each value stands for the next {@code {}} of the pattern, as in {@code /clusters/{}/jobs}. */
  public static Link to(String pattern, Object... values) {
    String[] parts = pattern.split("\\{}", -1);
    if (parts.length != values.length + 1) {
      throw new IllegalArgumentException(pattern + " does not take " + values.length + " values");
    }
    StringBuilder path = new StringBuilder(parts[0]);
    for (int i = 0; i < values.length; i++) {
      path.append(encoded(values[i].toString())).append(parts[i + 1]);
    }
    return new Link(path.toString(), List.of());
  }

  /** In place of any parameter of that name. A null or empty value only removes it. */
  public Link with(String name, @Nullable Object value) {
    return new Link(path, query.stream().filter(each -> !each.getKey().equals(name)).toList())
        .plus(name, value);
  }

  /** Beside any parameter of that name, unless the value is null or empty. */
  public Link plus(String name, @Nullable Object value) {
    if (value == null || value.toString().isEmpty()) {
      return this;
    }
    List<Map.Entry<String, String>> longer = new ArrayList<>(query);
    longer.add(Map.entry(name, value.toString()));
    return new Link(path, longer);
  }

  /** With all values that those of the parameters have which are named. */
  public Link plus(MultiValueMap<String, String> parameters, Iterable<String> names) {
    Link link = this;
    for (String name : names) {
      for (String value : parameters.getOrDefault(name, List.of())) {
        link = link.plus(name, value);
      }
    }
    return link;
  }

  /** A path that is encoded already. */
  static Link raw(String path) {
    return new Link(path, List.of());
  }

  public String path() {
    return path;
  }

  @Override
  public String toString() {
    return query.isEmpty()
        ? path
        : query.stream()
            .map(each -> encoded(each.getKey()) + "=" + encoded(each.getValue()))
            .collect(Collectors.joining("&", path + "?", ""));
  }

  private static String encoded(String text) {
    return UriUtils.encode(text, UTF_8);
  }
}
