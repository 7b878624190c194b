package org.jobverdict.console.signin;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.service.access.Role;
import org.springframework.stereotype.Component;

/** How people without a local login get in, in words for an administrator. */
@Component
public final class OtherWays {
  /** A way or a role, and what is set for it. */
  public record Line(String label, String text) {}

  private final SignInSettings settings;

  OtherWays(SignInSettings settings) {
    this.settings = settings;
  }

  /** Empty if there are only local logins. */
  public List<Line> ways() {
    List<Line> ways = new ArrayList<>();
    if (settings.ldap() != null) {
      ways.add(new Line("LDAP", settings.ldap().url()));
    }
    if (settings.oidc() != null) {
      ways.add(new Line("OpenID Connect", settings.oidc().issuer()));
    }
    SignInSettings.Proxy proxy = settings.proxy();
    if (proxy.userHeader() != null) {
      ways.add(
          new Line("Proxy", proxy.userHeader() + " from " + String.join(", ", proxy.addresses())));
    }
    return ways;
  }

  public List<Line> roles() {
    return SignInSettings.ROLES.stream().map(role -> new Line(role.word(), who(role))).toList();
  }

  private String who(Role role) {
    List<String> listed =
        Stream.concat(
                settings.groups().of(role).stream().map(group -> "group " + group),
                settings.users().of(role).stream())
            .toList();
    if (listed.isEmpty()) {
      return role == Role.USER ? "everybody else" : "nobody";
    }
    return String.join(", ", listed);
  }
}
