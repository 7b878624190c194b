package org.jobverdict.service.settings;

import static org.jobverdict.service.settings.Requirements.require;

import java.net.URI;
import java.net.URISyntaxException;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where users reach the service, with no slash at the end; empty if the site has not said. */
@Section("jobverdict")
public record PublicUrl(@DefaultValue("") String publicUrl) {
  public PublicUrl {
    publicUrl = publicUrl.strip().replaceFirst("/+$", "");
    require(
        publicUrl.isEmpty() || isPlainAddress(publicUrl),
        "public-url must look like https://jobverdict.example.org");
  }

  /** A web address with no login, query or fragment, so that a path can follow it. */
  public static boolean isPlainAddress(String url) {
    return url.matches("[^@?#]+") && isWebAddress(url);
  }

  public static boolean isWebAddress(String url) {
    try {
      return url.matches("https?://.+") && new URI(url).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
