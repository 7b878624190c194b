package org.jobverdict.service.access;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The token of JOBVERDICT_ADMIN_TOKEN, which is never stored; empty if there is none. */
@ConfigurationProperties("jobverdict")
record AccessSettings(@DefaultValue("") String adminToken) {
  AccessSettings {
    adminToken = adminToken.strip();
    if (!adminToken.matches("[!-~]*")) {
      throw new IllegalArgumentException(
          "JOBVERDICT_ADMIN_TOKEN must be ASCII without spaces, to fit an HTTP header");
    }
  }

  @Override
  public String toString() {
    return "AccessSettings";
  }
}
