package org.jobverdict.console.incidents;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The reasons that an incident can have. */
public record Reasons(List<Reason> all) {
  /** One of them. */
  public record Reason(String id, String group, String title) {}

  public static Mono<Reasons> of(Visit visit) {
    return visit
        .api()
        .all(Link.to("/incident-reasons"), Reason.class)
        .collectList()
        .map(Reasons::new);
  }

  /** An id of the API as a label: "Mode change" for mode-change. */
  public static String label(@Nullable String id) {
    return id == null ? Words.UNKNOWN : StringUtils.capitalize(id.replace('-', ' '));
  }

  public List<String> groups() {
    return all.stream().map(Reason::group).distinct().toList();
  }

  public List<Reason> in(String group) {
    return all.stream().filter(reason -> reason.group().equals(group)).toList();
  }

  /** The id itself if a rule named one that is not in the list. */
  public String title(String id) {
    return all.stream()
        .filter(reason -> reason.id().equals(id))
        .map(Reason::title)
        .findFirst()
        .orElse(id);
  }
}
