package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import org.jobverdict.service.sources.SettingException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;

/** Addresses that work from a user's mail program. */
@Component
public class Links {
  private final String publicUrl;
  private final String jobLink;

  Links(@Value("${jobverdict.public-url:}") String publicUrl, MailSettings settings) {
    this.publicUrl = publicUrl.strip().replaceFirst("/+$", "");
    this.jobLink = settings.jobLink();
    if (!this.publicUrl.isEmpty()
        && !(this.publicUrl.matches("[^@?#]+") && isWebAddress(this.publicUrl))) {
      throw new SettingException(
          "jobverdict.public-url", "it must look like https://jobverdict.example.org");
    }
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

  static boolean isWebAddress(String url) {
    try {
      return url.matches("https?://.+") && new URI(url).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
