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
        publicUrl.isEmpty() || (publicUrl.matches("[^@?#]+") && isWebAddress(publicUrl)),
        "public-url must look like https://jobverdict.example.org");
  }

  public static boolean isWebAddress(String url) {
    try {
      return url.matches("https?://.+") && new URI(url).getHost() != null;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
