package org.jobverdict.service.access;

import static org.jobverdict.service.settings.Requirements.require;

import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;

/** The admin's token, which is never stored. */
@Section("jobverdict")
record AccessSettings(@Nullable Secret adminToken) {
  AccessSettings {
    require(
        adminToken == null || adminToken.reveal().matches("[!-~]+"),
        "admin-token must be ASCII without spaces, to fit an HTTP header");
  }
}
