package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import org.jobverdict.service.settings.PublicUrl;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;

/** Addresses that work from a user's mail program. */
@Component
public class Links {
  private final String publicUrl;
  private final String jobLink;

  Links(PublicUrl site, MailSettings settings) {
    this.publicUrl = site.publicUrl();
    this.jobLink = settings.jobLink();
  }

  /** Null without {@code jobverdict.public-url}, unless the site links to a portal of its own. */
  public @Nullable String job(String cluster, String id, @Nullable Instant submit) {
    String link =
        jobLink
            .replace("{cluster}", UriUtils.encode(cluster, UTF_8))
            .replace("{id}", UriUtils.encode(id, UTF_8))
            .replace("{submit}", submit == null ? "" : submit.toString());
    return link.startsWith("/") ? to(link) : link;
  }

  /** The path starts at the root, and is encoded already. Null without the public URL. */
  public @Nullable String to(String path) {
    return publicUrl.isEmpty() ? null : publicUrl + (path.startsWith("/") ? "" : "/") + path;
  }
}
